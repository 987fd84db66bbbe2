<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Builder;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Project;

/**
 * The `devmcp` command.
 *
 * @internal
 */
final class Launcher
{
    private const HELP = <<<'TEXT'
        Lets coding agents ask a running TYPO3. For development only.

          devmcp install [OPTIONS]          Set up your agents; `devmcp install --help` has the options
          devmcp doctor                     Check the set-up; takes --client-dir and --prefix
          devmcp serve                      Speak MCP on stdin and stdout
          devmcp tools [--json]             List the tools
          devmcp call TOOL [JSON] [--json]  Call a tool; exit status 1 on a tool error
          devmcp build                      Build the native library with cargo

          --project=FOLDER                  Use this project, not the one that the package is installed in
          --version

        TEXT;

    /**
     * @param list<string> $words
     */
    public function run(array $words): int
    {
        try {
            $input = Input::parse($words);
            if ($input->has('version') || $input->has('help') || $input->has('h') || $input->command === 'help') {
                echo $input->has('version') ? 'typo3-dev-mcp ' . Package::VERSION . "\n" : $this->help($input);
                return 0;
            }
            $folder = $input->value('project');
            $project = $folder === null ? Project::find() : Project::at($folder);
            if ($input->command === 'build') {
                $input->allow(0);
                echo implode("\n", (new Builder($project))->build()), "\n";
                return 0;
            }
            if ($input->command === 'install' || $input->command === 'doctor') {
                $setup = new Setup($project, $input, $words);
                return $input->command === 'doctor' ? $setup->doctor() : $setup->install();
            }
            $command = $this->serverCommand($input);
            (new Server($project, (new Loader($project, $words))->load()))->run($command);
        } catch (Failure $failure) {
            fwrite(STDERR, 'devmcp: ' . $failure->getMessage() . "\n");
            return 2;
        }
    }

    private function help(Input $input): string
    {
        $line = static fn(string $name, string $help): string => sprintf("  --%-16s %s\n", $name, $help);
        return $input->command === 'install' ? implode('', array_map($line, array_keys(Setup::INSTALL_OPTIONS), Setup::INSTALL_OPTIONS)) : self::HELP;
    }

    /**
     * @return array<string, mixed>
     */
    private function serverCommand(Input $input): array
    {
        match ($input->command) {
            'serve' => $input->allow(0),
            'tools' => $input->allow(0, ['json']),
            'call' => $input->allow(2, ['json']),
            default => throw new Failure("There is no command \"$input->command\". See: devmcp help"),
        };
        $command = ['name' => $input->command, 'json' => $input->has('json')];
        if ($input->command !== 'call') {
            return $command;
        }
        $tool = $input->arguments[0] ?? throw new Failure('Name the tool to call. `devmcp tools` lists them.');
        $arguments = json_decode(ltrim($input->arguments[1] ?? '{}', "\u{FEFF}"), depth: 64);
        if (!$arguments instanceof \stdClass) {
            $cause = json_last_error() === JSON_ERROR_NONE ? '' : ' (' . json_last_error_msg() . ')';
            throw new Failure("The arguments must be one JSON object, such as '{\"table\": \"pages\"}'$cause.");
        }
        return $command + ['tool' => $tool, 'arguments' => $arguments];
    }
}
