<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Tca;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use PhpParser\Node\FunctionLike;
use PhpParser\Node\Stmt\Return_;

/**
 * @internal
 */
final readonly class MisplacedOverride implements FileRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'tca-file',
            group: Group::Tca,
            level: Level::Error,
            summary: 'A file directly in Configuration/TCA/ returns nothing.',
            reason: 'TYPO3 takes what such a file returns as the whole TCA of a table. Changes to other tables '
                . 'are lost there: they belong in Configuration/TCA/Overrides/.',
            reads: [Language::Php],
        );
    }

    public function check(Source $source): iterable
    {
        $isTableFile = str_ends_with(dirname($source->path), '/Configuration/TCA')
            && !str_contains($source->path, '/Classes/');
        if ($isTableFile && !self::returnsAnything($source)) {
            yield new Problem(
                $source->location,
                'A file in this folder must return the whole TCA of a table. Changes made here are lost.',
                'Move it to Configuration/TCA/Overrides/.',
            );
        }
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
