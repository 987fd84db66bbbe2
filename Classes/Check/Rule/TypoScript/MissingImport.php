<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\TypoScript\Includes\IncludeTree;
use DevMcp\Bridge\TypoScript\Syntax\Statement;
use DevMcp\Bridge\TypoScript\Syntax\StatementKind;
use DevMcp\Check\CollectingRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\TypoScript\Import;
use DevMcp\Reader\TypoScript\Imports;

/**
 * @implements CollectingRule<Import>
 *
 * @internal
 */
final readonly class MissingImport implements CollectingRule
{
    public function __construct(private Imports $imports, private Extensions $extensions) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'typoscript-import',
            group: Group::TypoScript,
            level: Level::Error,
            summary: 'An @import in TypoScript or TSconfig finds no file.',
            reason: 'TYPO3 skips the line in silence, so all that the file would define is missing.',
            reads: [Language::TypoScript],
        );
    }

    public function collect(Source $source): iterable
    {
        foreach ($source->nodes(Statement::class) as $statement) {
            if ($statement->kind === StatementKind::Import) {
                yield Import::of($statement, $source);
            }
        }
    }

    public function judge(array $collected, Scope $scope): iterable
    {
        foreach ($collected as $import) {
            if ($this->imports->filesOf($import) === []) {
                yield $this->problemWith($import);
            }
        }
    }

    private function problemWith(Import $import): Problem
    {
        $message = "@import '$import->target' finds no file.";
        $extension = $import->extension();
        $active = array_keys($this->extensions->active());
        if ($extension !== null && !in_array($extension, $active, true)) {
            $fix = Nearest::suggest($extension, $active, "The extension $extension is not installed.");
            $mayBeOptional = $import->isOfFolder() || !$this->extensions->isMisspelt($extension);

            return new Problem($import->at, $message, $fix, $mayBeOptional);
        }
        $path = $extension === null
            ? dirname($import->file) . "/$import->target"
            : IncludeTree::absolute($import->target);
        $neighbours = is_dir(dirname($path)) ? scandir(dirname($path)) : [];
        $advice = 'A file must end in .typoscript, or in .tsconfig for TSconfig.';
        $fix = Nearest::suggest(basename($import->target), $neighbours ?: [], $advice);

        return new Problem($import->at, $message, $fix, $import->isOfFolder());
    }
}
