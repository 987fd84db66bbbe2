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
    /** @param Extensions|null $extensions null while TYPO3 is down */
    public function __construct(private Installation $installation, private ?Extensions $extensions = null) {}

    /** @return array<string, string> real paths by extension key */
    public function all(): array
    {
        if ($this->extensions === null) {
            return $this->installed();
        }
        $folders = [];
        foreach ($this->extensions->keys() as $key) {
            $folders[$key] = (string) realpath((string) $this->extensions->folderOf($key));
        }

        return $folders;
    }

    /** Read from core's own file, so that it needs no boot. */
    public function major(): ?int
    {
        $file = $this->installation->project->corePath() . '/Classes/Information/Typo3Version.php';
        if (preg_match("/BRANCH = '(\\d+)/", (string) @file_get_contents($file), $branch) !== 1) {
            return null;
        }

        return (int) $branch[1];
    }

    /** @return array<string, string> */
    private function installed(): array
    {
        $project = $this->installation->project;
        $packages = $project->vendor === null
            ? Files::glob(dirname($project->corePath()), '/*')
            : array_column(ComposerPackages::of($project), 'folder');
        $folders = [];
        foreach ([...$packages, ...$this->installation->ownCode] as $folder) {
            $key = self::keyOf($folder);
            if ($key !== null) {
                $folders[$key] ??= (string) realpath($folder);
            }
        }

        return $folders;
    }

    /** Null for a package that is no extension. */
    private static function keyOf(string $folder): ?string
    {
        $manifest = json_decode(ltrim((string) @file_get_contents("$folder/composer.json"), "\u{FEFF}"), true);
        if (isset($manifest['extra']['typo3/cms']['extension-key'])) {
            return $manifest['extra']['typo3/cms']['extension-key'];
        }

        return is_file("$folder/ext_emconf.php") ? basename($folder) : null;
    }
}
