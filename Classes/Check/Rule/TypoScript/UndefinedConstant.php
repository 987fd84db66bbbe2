<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\TypoScript\Trace\SlipKind;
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
final readonly class UndefinedConstant implements ProjectRule
{
    public function __construct(private Compilations $compilations) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'typoscript-constant',
            group: Group::TypoScript,
            level: Level::Error,
            summary: 'TypoScript or Page TSconfig uses a constant that neither the constants nor a setting define.',
            reason: 'TYPO3 leaves the name with its braces in the value, where visitors may see it.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $all = [...$this->compilations->setups(), ...$this->compilations->tsConfigs()];

        return $this->compilations->problems($this, $all, self::find(...));
    }

    /** @return iterable<Problem> */
    private static function find(Compiled $compiled): iterable
    {
        $defined = array_keys($compiled->constants?->flat() ?? []);
        // A constant that only some pages get may be used under the same condition.
        $conditional = [];
        foreach ($compiled->constants?->branches() ?? [] as $branch) {
            $conditional += $branch->paths;
        }
        foreach ($compiled->slips(SlipKind::UndefinedConstant) as $slip) {
            $name = $slip->subject;
            if (!isset($conditional[$name])) {
                yield new Problem(
                    $slip->at,
                    "No constant or setting $name is defined, so {\$$name} stays as it is.",
                    Nearest::suggest($name, $defined, 'Define it, or add the set that does to the dependencies.'),
                );
            }
        }
    }
}
