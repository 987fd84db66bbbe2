<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Reader\Source\File;
use DevMcp\Reader\TypoScript\Source\HashingTokenizer;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\FileInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TreeFromLineStreamBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\ImportLine;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Asks core whether an @import finds a file.
 *
 * @internal
 */
final readonly class ImportTargets
{
    public function __construct(private TreeFromLineStreamBuilder $builder, private Extensions $extensions) {}

    /** @return list<Finding> */
    public function check(File $file, ImportLine $line, string $at): array
    {
        $target = $line->getValueToken()->getValue();
        $owner = $file->path === '' ? null : $this->extensions->ownerOf($file->path);
        $path = $owner === null ? $file->path : "EXT:$owner" . substr($file->path, strlen((string) realpath($this->extensions->active()[$owner]->getPackagePath())));
        $include = new FileInclude();
        $include->setPath($path);
        $include->setLineStream((new LineStream())->append($line));
        // TSconfig may import files of either suffix.
        $this->builder->buildTree($include, stripos($file->name, 'tsconfig') === false ? 'setup' : 'tsconfig', new HashingTokenizer(), false);
        if ($include->hasChildren()) {
            return [];
        }
        $extension = preg_match('#^EXT:(\w+)/#', $target, $key) === 1 ? $key[1] : null;
        $isAbsent = $extension !== null && !isset($this->extensions->active()[$extension]);
        $folder = dirname($extension === null || $isAbsent ? dirname($file->path) . "/$target" : GeneralUtility::getFileAbsFileName($target));
        $fix = $isAbsent
            ? Nearest::suggest($extension, array_keys($this->extensions->active()), "The extension $extension is not installed.")
            : Nearest::suggest(basename($target), @scandir($folder) ?: [], 'A file must end in .typoscript, or in .tsconfig for TSconfig.');
        $isOptional = str_contains($target, '*') || str_ends_with($target, '/') || ($isAbsent && !$this->extensions->isMisspelt($extension));

        return [Finding::error('typoscript-import', $at, "@import '$target' finds no file.", $fix)->asWarningIf($isOptional)];
    }
}
