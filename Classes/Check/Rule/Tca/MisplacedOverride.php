<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Tca;

use DevMcp\Bridge\Major\TcaTableFiles;
use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use PhpParser\Node\Expr\StaticCall;
use PhpParser\Node\Expr\Variable;
use PhpParser\Node\FunctionLike;
use PhpParser\Node\Stmt\Return_;

/**
 * @internal
 */
final readonly class MisplacedOverride implements FileRule
{
    public function __construct(private TcaTableFiles $tableFiles) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-file',
            group: Group::Tca,
            level: Level::Error,
            summary: 'A file directly in Configuration/TCA/ returns nothing.',
            reason: 'TYPO3 takes what such a file returns as the whole TCA of a table. Changes to other tables '
                . 'are lost there: they belong in Configuration/TCA/Overrides/. TYPO3 13 still keeps them.',
            reads: [Language::Php],
        );
    }

    public function check(Source $source): iterable
    {
        $isTableFile = str_ends_with(dirname($source->path), '/Configuration/TCA')
            && !str_contains($source->path, '/Classes/');
        if (!$isTableFile || self::returnsAnything($source)) {
            return;
        }
        $stillWorks = $this->tableFiles->canChangeOtherTables() && self::mayChangeTheTca($source);
        $outcome = $stillWorks ? 'TYPO3 14 loses the changes made here.' : 'Changes made here are lost.';
        yield new Problem(
            $source->location,
            "A file in this folder must return the whole TCA of a table. $outcome",
            'Move it to Configuration/TCA/Overrides/, or return the array of the table.',
            isSoftened: $stillWorks,
        );
    }

    private static function mayChangeTheTca(Source $source): bool
    {
        return in_array('GLOBALS', array_column($source->nodes(Variable::class), 'name'), true)
            || $source->nodes(StaticCall::class) !== [];
    }

    /** A return under a condition counts too. */
    private static function returnsAnything(Source $source): bool
    {
        foreach ($source->nodes(Return_::class) as $return) {
            if (!self::isInFunction($return, $source)) {
                return true;
            }
        }

        return false;
    }

    private static function isInFunction(Return_ $return, Source $source): bool
    {
        $position = $return->getStartFilePos();
        foreach ($source->nodes(FunctionLike::class) as $function) {
            if ($function->getStartFilePos() <= $position && $position <= $function->getEndFilePos()) {
                return true;
            }
        }

        return false;
    }
}
