<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Package;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Package\CopyComparison;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;

/**
 * @internal
 */
final class CopyOutdated implements ProjectRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'copy-outdated',
            group: Group::Caches,
            level: Level::Warning,
            summary: 'A package was edited after Composer had copied it from a path repository.',
            reason: 'TYPO3 runs the copy in vendor/, so the edit has no effect. The tools and the other rules read the '
                . 'copy too, so their lines may not match the file that you see.',
            needsBoot: false,
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        $installation = $scope->installation;
        foreach ($installation->copies as $copy) {
            $changed = array_values(array_filter(CopyComparison::of($copy), $scope->coversFile(...)));
            if ($changed === []) {
                continue;
            }
            $which = count($changed) === 1 ? 'this file' : sprintf('this file and %d more', count($changed) - 1);
            $folder = $installation->project->relative($copy->folder);

            yield new Problem(
                $installation->locate($changed[0]),
                "TYPO3 runs the copy in $folder, which differs from its source in $which. "
                    . 'All findings are about the copy.',
                "Run `composer reinstall $copy->name`, or have the path repository link the package.",
            );
        }
    }
}
