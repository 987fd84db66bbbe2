<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Process;

use DevMcp\Runtime\Failure;

/**
 * Runs other programs, never through a shell.
 *
 * @internal
 */
final readonly class Program
{
    private const NO_INPUT = ['file', '/dev/null', 'r'];

    private function __construct(public int $status, public string $output) {}

    /**
     * @param list<string> $firstIn folders to look in before the PATH
     */
    public static function find(string $name, array $firstIn = []): ?string
    {
        foreach ([...$firstIn, ...explode(':', (string) getenv('PATH'))] as $folder) {
            if (is_file("$folder/$name") && is_executable("$folder/$name")) {
                return "$folder/$name";
            }
        }
        return null;
    }

    /**
     * Shows all output on stderr.
     *
     * @param non-empty-list<string> $command
     * @param array<string, string> $variables
     */
    public static function succeeds(array $command, array $variables = []): bool
    {
        $process = proc_open($command, [self::NO_INPUT, STDERR, STDERR], $pipes, null, $variables + getenv());
        return $process !== false && proc_close($process) === 0;
    }

    /**
     * Collects stdout and stderr together.
     *
     * @param non-empty-list<string> $command
     * @param array<string, string>|null $environment
     */
    public static function capture(array $command, ?string $folder = null, ?array $environment = null): self
    {
        $output = tmpfile();
        if ($output === false) {
            throw new Failure('Cannot create a temporary file in ' . sys_get_temp_dir());
        }
        $process = proc_open($command, [self::NO_INPUT, $output, $output], $pipes, $folder, $environment);
        if ($process === false) {
            throw new Failure("Cannot start $command[0].");
        }
        $status = proc_close($process);
        rewind($output);
        return new self($status, (string) stream_get_contents($output));
    }
}
