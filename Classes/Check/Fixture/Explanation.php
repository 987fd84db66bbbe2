<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

use DevMcp\Check\Catalogue;
use DevMcp\Check\Rule;
use DevMcp\Check\RuleDefinition;

/**
 * A rule with its two examples, for `devmcp rules CODE` and docs/rules.md.
 *
 * @internal
 */
final readonly class Explanation
{
    /** @param array<'wrong'|'right', Example> $examples */
    private function __construct(public RuleDefinition $rule, public array $examples) {}

    /** @param class-string<Rule> $class */
    public static function of(string $class): self
    {
        $cases = Fixture::of($class);
        $examples = ['wrong' => Example::firstOf($cases, true), 'right' => Example::firstOf($cases, false)];

        return new self(Catalogue::definitions()[$class], array_filter($examples));
    }
}
