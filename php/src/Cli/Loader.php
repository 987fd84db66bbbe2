<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Cli;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Runtime\Native\Library;
use DevMcp\Runtime\Native\LibraryFailure;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Process\Php;
use DevMcp\Runtime\Project;

/**
 * Gets a library into this process. Where that takes an option, PHP is started again, once.
 *
 * @internal
 */
final readonly class Loader
{
    private const RESTARTED = 'DEV_MCP_RESTARTED';

    /**
     * @param list<string> $words the launcher's command line, for the restart
     */
    public function __construct(private Project $project, private array $words) {}

    /**
     * @throws LibraryFailure
     */
    public function load(): Library
    {
        $restarted = getenv(self::RESTARTED) !== false;
        putenv(self::RESTARTED);
        $problems = [];
        foreach (Library::candidates($this->project) as $library) {
            if (!$restarted && $library->missingOptions() !== []) {
                $this->restartFor($library);
            }
            try {
                Core::use($library->load());
                return $library;
            } catch (Failure $failure) {
                $problems[] = $failure->getMessage();
            }
        }
        $launcher = $this->project->relative($this->project->launcher());
        throw new LibraryFailure(
            $problems === [] ? 'The native library is not built yet.' : implode("\n", $problems),
            "Run `$launcher build`, or name a library built elsewhere in DEV_MCP_LIBRARY.",
        );
    }

    private function restartFor(Library $library): never
    {
        $launcher = [Package::path('php/bin/devmcp'), ...$this->words, '--project=' . $this->project->root];
        Php::replaceProcess([...$library->missingOptions(), ...$launcher], [self::RESTARTED => '1']);
    }
}
