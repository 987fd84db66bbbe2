<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Process;

use DevMcp\Runtime\Failure;

/**
 * Starts PHP again the way that the user started this process.
 *
 * @internal
 */
final class Php
{
    /** Names the pipe through which a stand-in for `exec` lets its child see that it has died. */
    public const PARENT_PIPE = 'DEV_MCP_PARENT_PIPE';

    /**
     * The binary with the user's -c, -d and -n options.
     *
     * @return non-empty-list<string>
     */
    public static function command(): array
    {
        $words = self::startedWith('cmdline');
        if ($words === null) {
            $ini = php_ini_loaded_file();
            return $ini === false ? [PHP_BINARY] : [PHP_BINARY, '-c', $ini];
        }
        // PHP's own options stand between the binary and the script.
        $optionCount = max(0, count($words) - count($_SERVER['argv']) - 1);
        $options = array_slice($words, 1, $optionCount);
        return [PHP_BINARY, ...array_diff($options, ['-f', '--file', '--'])];
    }

    /**
     * The environment from before the project's code ran. A value that it has loaded from a .env file must
     * not be passed on, or it would win over every later edit of that file.
     *
     * @return array<string, string>
     */
    public static function originalEnvironment(): array
    {
        $pairs = self::startedWith('environ');
        if ($pairs === null) {
            return getenv();
        }
        $environment = [];
        foreach ($pairs as $pair) {
            $parts = explode('=', $pair, 2);
            $environment[$parts[0]] = $parts[1] ?? '';
        }
        unset($environment['']);
        return $environment;
    }

    /**
     * @param list<string> $arguments
     * @param array<string, string> $variables
     */
    public static function replaceProcess(array $arguments, array $variables = []): never
    {
        $command = [...self::command(), '-d', 'display_errors=stderr', ...$arguments];
        $environment = $variables + self::originalEnvironment();
        if (function_exists('pcntl_exec')) {
            pcntl_exec($command[0], array_slice($command, 1), $environment);
        }
        exit(self::runAsChild($command, $environment));
    }

    /**
     * @param non-empty-list<string> $command
     * @param array<string, string> $environment
     * @return int the exit status, as a shell would give it
     */
    private static function runAsChild(array $command, array $environment): int
    {
        $streams = [STDIN, STDOUT, STDERR, ['pipe', 'w']];
        $process = proc_open($command, $streams, $pipes, null, [self::PARENT_PIPE => '3'] + $environment);
        if ($process === false) {
            throw new Failure('Cannot start ' . PHP_BINARY);
        }
        // proc_close() would close the pipe before it waits. The child closes it only by ending.
        $status = proc_get_status($process);
        while ($status['running']) {
            @fread($pipes[3], 1);
            usleep(1000);
            $status = proc_get_status($process);
        }
        return $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
    }

    /**
     * @return list<string>|null null where there is no /proc, as on macOS
     */
    private static function startedWith(string $what): ?array
    {
        $text = @file_get_contents('/proc/self/' . $what);
        return $text === false ? null : explode("\0", substr($text, 0, -1));
    }
}
