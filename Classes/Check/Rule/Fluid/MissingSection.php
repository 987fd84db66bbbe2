<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Check\FileRule;
use DevMcp\Check\Fluid\Mention;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * @internal
 */
final readonly class MissingSection implements FileRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'fluid-section',
            group: Group::Fluid,
            level: Level::Error,
            summary: 'A template renders a section that it does not have.',
            reason: 'Fluid throws an exception when it gets to this line.',
            reads: [Language::Fluid],
        );
    }

    public function check(Source $source): iterable
    {
        // A layout renders the sections of its template.
        if (stripos($source->path, '/layouts/') !== false) {
            return;
        }
        $sections = array_column([...Mention::allIn($source, 'f:section', 'name')], 'name');
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            $needsOwnSection = $call->name === 'f:render' && !$call->has('partial') && !Mention::mayFindNothing($call);
            $name = $call->literal('section');
            if ($needsOwnSection && $name !== null && !in_array($name, $sections, true)) {
                yield new Problem(
                    $source->at($call->line),
                    "This file has no section $name.",
                    Nearest::suggest($name, $sections, 'Add it, or name the partial that has it.'),
                );
            }
        }
    }
}
