<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\TypoScript;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Check\TypoScript\Compilations;
use DevMcp\Reader\TypoScript\Compiled;

/**
 * @internal
 */
final readonly class DeadReference implements ProjectRule
{
    public function __construct(private Compilations $compilations) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'typoscript-reference',
            group: Group::TypoScript,
            level: Level::Error,
            summary: 'A reference (=<) in TypoScript leads to a path that does not exist.',
            reason: 'It renders nothing, and TYPO3 reports nothing.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        return $this->compilations->problems($this, $this->compilations->setups(), self::find(...));
    }

    /** @return iterable<Problem> */
    private static function find(Compiled $setup): iterable
    {
        foreach ($setup->root->values() as $node) {
            $target = $node->referredPath();
            if ($target !== null && $setup->root->at($target) === null) {
                $message = "$target does not exist, so a reference to it renders nothing.";
                yield new Problem($node->location(), $message, $setup->suggestPath($target));
            }
        }
    }
}
