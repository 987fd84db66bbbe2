<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\TypoScript;

use DevMcp\Bridge\TypoScript\Limits;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Check\TypoScript\Compilations;

/**
 * @internal
 */
final readonly class OverLimit implements ProjectRule
{
    public function __construct(private Compilations $compilations) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'typoscript-limit',
            group: Group::TypoScript,
            level: Level::Warning,
            summary: 'TypoScript or Page TSconfig is nested or copied more than ' . Limits::DEPTH
                . ' deep, or copies more than ' . Limits::VALUES_IN_A_COPY . ' values at once.',
            reason: 'That is hardly ever meant, and at some depth PHP crashes. The other rules leave such statements '
                . 'out, and the tools refuse to compile or render the page.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->compilations->all() as $compiled) {
            $obstacle = $compiled->overLimit;
            if ($obstacle !== null) {
                yield new Problem($obstacle->at, $obstacle->message, $obstacle->fix);
            }
        }
    }
}
