<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Builder;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Project;

/**
 * `devmcp install` and `devmcp doctor`, up to the point where the core takes over.
 *
 * @internal
 */
final readonly class Setup
{
    /** With their help texts. Those that end in "=" take a value. */
    public const INSTALL_OPTIONS = [
        'client=' => 'Such as claude, codex or cursor; an unknown name lists all. Repeatable',
        'client-dir=' => "The folder that holds the clients' files, if that is not the project's",
        'prefix=' => 'What starts a command in your container, such as "docker compose exec -T web"',
        'skip-mcp-json' => "Leave the clients' files alone",
        'skip-guidelines' => 'Leave the guidelines alone',
        'dry-run' => 'Show a diff and change nothing',
        'uninstall' => 'Remove our entries and guidelines',
        'no-build' => 'Fail if the native library is missing, rather than build it',
    ];

    /**
     * @param list<string> $words the launcher's command line
     */
    public function __construct(private Project $project, private Input $input, private array $words) {}

    public function install(): never
    {
        $this->input->allow(0, [...array_map(static fn(string $name): string => rtrim($name, '='), array_keys(self::INSTALL_OPTIONS)), 'no-interaction', 'n']);
        $command = ['name' => 'install', 'launch' => $this->launch(), 'options' => [
            'clients' => $this->input->values('client'),
            'skipClients' => $this->input->has('skip-mcp-json'),
            'skipGuidelines' => $this->input->has('skip-guidelines'),
            'dryRun' => $this->input->has('dry-run'),
            'uninstall' => $this->input->has('uninstall'),
            'interactive' => !$this->input->has('no-interaction') && !$this->input->has('n'),
        ]];
        try {
            $library = (new Loader($this->project, $this->words))->load();
        } catch (Failure $failure) {
            if ($this->input->has('no-build') || getenv('DEV_MCP_LIBRARY')) {
                throw $failure;
            }
            fwrite(STDERR, strtok($failure->getMessage(), "\n") . "\n");
            (new Builder($this->project))->build();
            $library = (new Loader($this->project, [...$this->words, '--no-build']))->load();
        }
        (new Server($this->project, $library))->run($command);
    }

    public function doctor(): int
    {
        $this->input->allow(0, ['client-dir', 'prefix']);
        $command = ['name' => 'doctor', 'launch' => $this->launch()];
        $php = sprintf("ok    PHP: %s at %s\n", PHP_VERSION, PHP_BINARY);
        $isFit = version_compare(PHP_VERSION, '8.6', '<') && function_exists('proc_open');
        try {
            $library = $isFit ? (new Loader($this->project, $this->words))->load() : throw new Failure(
                sprintf("FAIL  PHP: %s\n      Fix: Use PHP 8.2 to 8.5, without proc_open in disable_functions.", PHP_VERSION),
            );
        } catch (Failure $failure) {
            $fix = preg_replace('/\n(?=[^\n]*$)/', "\n      Fix: ", $failure->getMessage());
            echo $isFit ? "{$php}FAIL  Library: $fix" : $failure->getMessage(), "\nThe other checks need the library.\n";
            return 1;
        }
        echo $php, 'ok    Library: version ', Package::VERSION, ' at ', $this->project->relative($library->file), "\n";
        (new Server($this->project, $library))->run($command);
    }

    /**
     * @return array<string, mixed>
     */
    private function launch(): array
    {
        $named = $this->input->value('client-dir') ?? $this->project->root;
        $folder = is_dir($named) ? realpath($named) : throw new Failure("The folder $named of --client-dir does not exist.");
        $launcher = $this->project->launcher();
        return ['root' => $this->project->root, 'clientFolder' => $folder, 'launcher' => $launcher, 'php' => PHP_BINARY, 'prefix' => $this->input->value('prefix')]
            + ['needsPhp' => $this->project->vendor === null || !is_executable($launcher)];
    }
}
