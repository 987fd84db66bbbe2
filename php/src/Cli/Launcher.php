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
          devmcp serve --http[=ADDRESS]     Speak it over HTTP; takes --url, --backend-url, --tls-cert, --tls-key,
                                            --trust-proxy and --allow-production
          devmcp token create --user=USER   Create a token for HTTP; takes --scopes, --expires=30d and --name
          devmcp token list | revoke ID
          devmcp tools [--json]             List the tools
          devmcp call TOOL [JSON] [--json]  Call a tool; exit status 1 on a tool error
          devmcp check [PATH…] [--json]     Check the project; exit status 1 on errors; takes --checks=A,B
          devmcp build                      Build the native library with cargo

          --user=UID|USERNAME               With serve, tools and call: act as this backend user
          --scopes=A,B                      The same: only these of reference, content, write and system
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
            (new Server($project, (new Loader($project, $words))->load(), $input))->run($command);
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
        if ($input->command === 'token' || ($input->command === 'serve' && $input->has('http'))) {
            return $input->command === 'token' ? Network::token($input) : Network::serve($input);
        }
        match ($input->command) {
            'serve' => $input->allow(0, ['user', 'scopes']),
            'tools' => $input->allow(0, ['json', 'user', 'scopes']),
            'check' => $input->allow(200, ['json', 'checks']),
            'call' => $input->allow(2, ['json', 'user', 'scopes']),
            default => throw new Failure("There is no command \"$input->command\". See: devmcp help"),
        };
        $command = ['name' => $input->command, 'json' => $input->has('json')];
        if ($input->command === 'check') {
            $paths = array_map(static fn(string $path): string => realpath($path) ?: $path, $input->arguments);

            return $command + ['arguments' => ['paths' => $paths, 'checks' => explode(',', implode(',', $input->values('checks')))]];
        }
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
