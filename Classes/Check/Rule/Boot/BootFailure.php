<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Boot;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;

/**
 * @internal
 */
final class BootFailure implements ProjectRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'boot',
            group: Group::Boot,
            level: Level::Error,
            summary: 'TYPO3 does not boot.',
            reason: 'Every request and every command fails, and most other rules cannot run until this is mended.',
            needsBoot: false,
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $failure = $scope->installation->bootFailure;
        if ($failure === null) {
            return;
        }

        yield new Problem($failure->location, "TYPO3 does not boot: $failure->message", 'Undo the last edit here.');
    }
}
