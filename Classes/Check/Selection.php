<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Rule\Ignore\UnusedIgnore;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The rules that a run is asked for, each by its group or by its code.
 *
 * @internal
 */
final readonly class Selection
{
    /** @param list<string> $names */
    private function __construct(public array $names) {}

    /**
     * @param list<string> $names none for all
     * @throws Failure for a name that is neither a group nor a code
     */
    public static function of(array $names): self
    {
        $groups = array_column(Group::cases(), 'value');
        $known = [...$groups, ...Catalogue::codes()];
        $names = array_map(strtolower(...), $names);
        foreach ($names as $name) {
            if (!in_array($name, $known, true)) {
                $advice = 'There are: ' . implode(', ', $groups) . ', and the codes that `devmcp rules` lists.';
                $shown = Core::shorten($name, 100);
                throw new Failure("There is no check \"$shown\". " . Nearest::suggest($shown, $known, $advice));
            }
        }

        // That TYPO3 does not boot is always said.
        return new self([Group::Boot->value, ...$names ?: $groups]);
    }

    /** @return array<class-string<Rule>, RuleDefinition> those that have to run */
    public function rules(): array
    {
        // Only the other rules can show that an ignore silences nothing.
        if (array_intersect([Group::Ignores->value, UnusedIgnore::CODE], $this->names) !== []) {
            return Catalogue::definitions();
        }

        return array_filter(Catalogue::definitions(), fn(RuleDefinition $rule): bool => $this->namesOf($rule) !== []);
    }

    /** @return list<string> the names by which the rule was asked for */
    public function namesOf(RuleDefinition $rule): array
    {
        $groups = array_column($rule->groups(), 'value');

        return array_values(array_intersect([...$groups, $rule->code], $this->names));
    }

    public function wants(RuleDefinition $rule, Problem $problem): bool
    {
        $group = $problem->group ?? $rule->group;

        return in_array($rule->code, $this->names, true) || in_array($group->value, $this->names, true);
    }
}
