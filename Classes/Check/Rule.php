<?php

declare(strict_types=1);

namespace DevMcp\Check;

use Symfony\Component\DependencyInjection\Attribute\AutoconfigureTag;

/**
 * Finds the faults of one code. A rule lies in `Rule/<Subject>/` beside its fixture, and is a FileRule, a
 * CollectingRule or a ProjectRule. One that cannot run throws a Failure, which the answer lists under `notRun`.
 *
 * @internal
 */
#[AutoconfigureTag(self::TAG)]
interface Rule
{
    public const TAG = 'devmcp.rule';

    public static function definition(): RuleDefinition;
}
