<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Ignore;

use DevMcp\Check\Group;
use DevMcp\Check\Ignore\Ignores;
use DevMcp\Check\IgnoreRule;
use DevMcp\Check\Level;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;

/**
 * @internal
 */
final class InvalidIgnoreFile implements IgnoreRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'ignore-file',
            group: Group::Ignores,
            level: Level::Warning,
            summary: 'A part of devmcp.yaml is not understood.',
            reason: 'That part silences nothing, so findings appear that the project has decided to accept.',
            needsBoot: false,
        );
    }

    public function checkIgnores(Ignores $ignores, Scope $scope): iterable
    {
        return $ignores->file->problems;
    }
}
