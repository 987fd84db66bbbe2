<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Bridge\TypoScript\Syntax\StatementKind;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;

/**
 * Which of the project's files import which, whether a page includes them or not.
 *
 * @internal
 */
final class ImportGraph
{
    /** @var array<string, list<Import>> by file */
    private array $importsByFile = [];

    /** @var array<string, list<string>> by the place of an import */
    private array $filesByImport = [];

    public function __construct(
        private readonly Imports $imports,
        private readonly Sources $sources,
        private readonly Installation $installation,
        private readonly Memo $memo,
    ) {}

    /** @return list<Import> in the new syntax and in the old */
    public static function importsIn(Source $source): array
    {
        $imports = [];
        foreach ($source->nodes(Statement::class) as $statement) {
            if ($statement->kind === StatementKind::Import || $statement->kind === StatementKind::OldInclude) {
                $imports[] = Import::of($statement, $source);
            }
        }

        return $imports;
    }

    /**
     * @param list<Import> $imports
     * @return list<Import> these, and those in all files that they lead to
     */
    public function reachableFrom(array $imports): array
    {
        $seen = [];
        for ($index = 0; $index < count($imports); $index++) {
            foreach ($this->filesOf($imports[$index]) as $file) {
                if (!isset($seen[$file])) {
                    $seen[$file] = true;
                    array_push($imports, ...$this->importsOf($file));
                }
            }
        }

        return $imports;
    }

    public function leadsBack(Import $import): bool
    {
        $ownFile = $import->file === '' ? false : realpath($import->file);
        foreach ($this->reachableFrom([$import]) as $each) {
            if (in_array($ownFile, $this->filesOf($each), true)) {
                return true;
            }
        }

        return false;
    }

    /** @return list<string> real paths, without those of other people's packages */
    private function filesOf(Import $import): array
    {
        return $this->filesByImport[(string) $import->at] ??= array_values(array_filter(
            array_map(static fn(string $file): string => realpath($file) ?: $file, $this->imports->filesOf($import)),
            fn(string $file): bool => !$this->installation->isThirdParty($file),
        ));
    }

    /** @return list<Import> */
    private function importsOf(string $file): array
    {
        return $this->importsByFile[$file] ??= $this->read($this->sources->file($file));
    }

    /** @return list<Import> */
    private function read(Source $file): array
    {
        // The old syntax includes files of any suffix.
        $source = $file->language === Language::TypoScript
            ? $file
            : new Source($file->path, $file->location, Language::TypoScript, [new TypoScriptParser()]);
        $key = [self::class, $source->path, hash('xxh128', $source->text())];
        $imports = $this->memo->get($key, static fn(): array => self::importsIn($source));
        $source->release();

        return $imports;
    }
}
