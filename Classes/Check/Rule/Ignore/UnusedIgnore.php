<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Ignore;

use DevMcp\Check\Group;
use DevMcp\Check\Ignore\Ignores;
use DevMcp\Check\IgnoreRule;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;

/**
 * @internal
 */
final class UnusedIgnore implements IgnoreRule
{
    public const CODE = 'ignore-unused';

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: self::CODE,
            group: Group::Ignores,
            level: Level::Warning,
            summary: 'An ignore silences nothing.',
            reason: 'It stands in the wrong place, or it has outlived its finding and would hide the next real one.',
            needsBoot: false,
        );
    }

    public function checkIgnores(Ignores $ignores, Scope $scope): iterable
    {
        foreach ($ignores->all() as $directive) {
            $mayBeUsedElsewhere = $directive->reachesBeyondItsFile() && !$scope->isWholeProject();
            if ($mayBeUsedElsewhere || !$ignores->isUnused($directive)) {
                continue;
            }
            $fix = $directive->reachesBeyondItsFile()
                ? "Remove it, or give the path from the project's root as findings show it."
                : 'Remove it, or put it on the line before the finding.';
            $subject = $directive->code() ?? 'any rule';

            yield new Problem($directive->location(), "This ignore silences no finding of $subject.", $fix);
        }
    }
}
