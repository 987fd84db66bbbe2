<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\TypoScript\Includes\FileIncludes;

/**
 * Asks core which files an import finds.
 *
 * @internal
 */
final readonly class Imports
{
    public function __construct(private FileIncludes $includes, private Extensions $extensions) {}

    /** @return list<string> absolute paths */
    public function filesOf(Import $import): array
    {
        $isTsConfig = stripos($import->at->name, 'tsconfig') !== false;

        return $this->includes->importedBy($import->statement, $this->pathOf($import->file), $isTsConfig);
    }

    /** Core refuses an absolute path outside the project, where a linked extension may lie. */
    private function pathOf(string $file): string
    {
        $key = $file === '' ? null : $this->extensions->ownerOf($file);
        if ($key === null) {
            return $file;
        }
        $folder = (string) realpath($this->extensions->active()[$key]->getPackagePath());

        return "EXT:$key" . substr($file, strlen($folder));
    }
}
