<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;

/**
 * Where the extensions lie: the active ones, or while TYPO3 is down all that are installed.
 *
 * @internal
 */
final readonly class Folders
{
    public function __construct(private Installation $installation, private ?Extensions $extensions = null) {}

    /** @return array<string, string> real paths by extension key */
    public function all(): array
    {
        if ($this->extensions !== null) {
            return array_map(static fn(object $package): string => (string) realpath($package->getPackagePath()), $this->extensions->active());
        }
        $project = $this->installation->project;
        $folders = $project->vendor === null ? Files::glob(dirname($project->corePath()), '/*') : array_column(ComposerPackages::of($project), 'path');
        $found = [];
        foreach ([...$folders, ...$this->installation->ownCode] as $folder) {
            $manifest = json_decode(ltrim((string) @file_get_contents("$folder/composer.json"), "\u{FEFF}"), true);
            $key = $manifest['extra']['typo3/cms']['extension-key'] ?? (is_file("$folder/ext_emconf.php") ? basename($folder) : null);
            $found += $key === null ? [] : [$key => (string) realpath($folder)];
        }

        return $found;
    }

    /** Read from core's own file, so that it needs no boot. */
    public function major(): ?int
    {
        $source = (string) @file_get_contents($this->installation->project->corePath() . '/Classes/Information/Typo3Version.php');

        return preg_match("/BRANCH = '(\\d+)/", $source, $branch) === 1 ? (int) $branch[1] : null;
    }
}
