<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TsConfig;

use DevMcp\Bridge\TypoScript\Paths;
use DevMcp\Reader\Option\Index\CodeIndex;
use DevMcp\Reader\Option\Options;
use DevMcp\Reader\Option\OptionSource;
use DevMcp\Reader\Option\TypoScript\Flow\Facts;
use DevMcp\Reader\Option\TypoScript\Flow\Graph;
use DevMcp\Reader\Option\TypoScript\Grammar;
use DevMcp\Reader\Option\TypoScript\Knowledge;
use DevMcp\Reader\Option\TypoScript\Packages;
use DevMcp\Reader\Option\TypoScript\Position;
use DevMcp\Reader\Option\TypoScript\Positions;

/**
 * Page TSconfig and user TSconfig, which has the other below `page`.
 *
 * @internal
 */
final class TsConfigGrammar implements Grammar, OptionSource
{
    private ?Position $top = null;

    public function __construct(
        private readonly Positions $positions,
        private readonly Graph $graph,
        private readonly Packages $packages,
        private readonly CodeIndex $index,
    ) {}

    public function top(): Position
    {
        if ($this->top === null) {
            $gather = fn() => Gatherer::factsOf($this->packages);
            $this->graph->define(Gatherer::NAME, $this->index->keep([self::class], $gather));
            $top = $this->positions->at(Gatherer::NAME, [Gatherer::TOP]);
            $this->top = new Position($top->label, $top->nodes, $top->reads, Knowledge::Open);
        }
        return $this->top;
    }

    public function below(Position $parent, array $path, array $values): Position
    {
        if ($path === ['page']) {
            return $this->top();
        }
        $label = implode('.', $path);
        $keys = $path[0] === 'page' ? array_slice($path, 1) : $path;
        if (count($keys) >= 3 && self::isFlexForm($keys)) {
            return $this->inFlexForm($keys, $label);
        }
        $child = $this->positions->below($parent, $path[count($path) - 1]);
        $isOpen = $child->knowledge === Knowledge::Open || $child->reads === [];

        // What is open here is so for its own keys only.
        $nodes = array_diff_key($child->nodes, [Facts::ESCAPED => true]);
        return new Position($label, $nodes, $child->reads, $isOpen ? Knowledge::Open : Knowledge::Partial);
    }

    public function language(): string
    {
        return 'tsconfig';
    }

    public function optionsAt(string $path): ?Options
    {
        $position = $this->at(Paths::split($path));
        return $position->reads === [] ? null : $this->positions->describe($position);
    }

    public function starts(): array
    {
        return $this->top()->keys();
    }

    /** @param list<string> $keys */
    private function at(array $keys): Position
    {
        $position = $this->top();
        foreach (array_keys($keys) as $depth) {
            $position = $this->below($position, array_slice($keys, 0, $depth + 1), []);
        }
        return $position;
    }

    /** @param list<string> $keys */
    private static function isFlexForm(array $keys): bool
    {
        $type = $GLOBALS['TCA'][$keys[1]]['columns'][$keys[2]]['config']['type'] ?? null;
        return $keys[0] === 'TCEFORM' && $type === 'flex';
    }

    /** @param list<string> $keys a field's options follow the data structure, the sheet and the field */
    private function inFlexForm(array $keys, string $label): Position
    {
        if (count($keys) < 6) {
            return Position::unknown($label);
        }
        $field = $this->at(['TCEFORM', 'table', 'field', ...array_slice($keys, 6)]);
        return new Position($label, [], $field->reads, Knowledge::Open);
    }
}
