<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Reader\TypoScript\Trace\Write;
use DevMcp\Runtime\Native\Core;

/**
 * The answer to one question about compiled TypoScript or TSconfig.
 *
 * @internal
 */
final class View
{
    /** What a row takes, roughly. It only decides which branches are unfolded. */
    private const ROW_BYTES = 170;
    private const OWN_VALUE_BYTES = 2000;

    private readonly Involvement $involved;

    public function __construct(private readonly Compiled $compiled, private readonly Arguments $arguments)
    {
        $this->involved = new Involvement($compiled);
    }

    /**
     * @return array<string, Field>
     */
    public static function fields(): array
    {
        return [
            'path' => Field::text('The path asked for.'),
            'value' => Field::text("The node's own value."),
            'at' => Field::text('The file and line, or the record, field and line, that set it.'),
            'via' => Field::text('The constants, copies, modifiers and references that it came through.'),
            'resolvesTo' => Field::text('For a reference, the object type that it leads to.'),
            'overrode' => Field::table('Earlier values, the latest first.'),
            'conditions' => Field::table('The conditions that bear on these values, true or not, with a note if a real request may differ.'),
            'values' => Field::table('The values below the path, each with its origin. A row without `at` has no value of its own. `below` counts values that are left out: ask for that path.'),
            'more' => Field::more(),
        ];
    }

    /**
     * @param array<string, mixed> $head
     * @return array<string, mixed>
     */
    public function answer(array $head): array
    {
        $wanted = $this->arguments->text('path') ?? '';
        try {
            [$node, $path] = $this->compiled->find($wanted);
        } catch (Miss $miss) {
            $this->involved->note(trim($wanted, '.'), null, withBranch: true);
            throw $miss->with($head + Lean::of(['conditions' => Table::of(array_slice($this->involved->conditions(), 0, 10))]));
        }
        $this->involved->note($path, $node, withBranch: $path !== '' && $this->arguments->text('search') === null);
        $own = $node->value === null ? [] : ['value' => $this->masked($path, $node->value, $node->lastWrite(), PHP_INT_MAX)] + Lean::of($this->origin($node));
        $answer = $head + Lean::of(['path' => $path]) + $own + Lean::of(['resolvesTo' => $this->compiled->typeOf($node) === $node->value ? null : $this->compiled->typeOf($node)]);
        if (strlen($own['value'] ?? '') > self::OWN_VALUE_BYTES && $node->size === 0) {
            return Paging::fitText($answer, 'value', $this->arguments);
        }
        $earlier = fn(Write $write): array => ['value' => $write->value === null ? '(' . implode(', ', $write->via) . ')' : $this->masked($path, $write->value, $write, 200), 'at' => $write->at];
        $rows = $this->arguments->text('search') === null ? $this->unfolded($node) : ($this->matching($node, $path) ?: throw (new Miss("No path or value holds \"{$this->arguments->text('search')}\"."))->with($head));
        foreach ($rows as [$below, $each]) {
            $this->involved->note(ltrim("$path.$below", '.'), $each, withBranch: false);
        }
        $answer = array_replace($answer, isset($own['value']) ? ['value' => Core::shorten($own['value'], self::OWN_VALUE_BYTES)] : []) + Lean::of([
            'overrode' => Table::of(array_map($earlier, array_reverse(array_slice($node->history, 0, $node->value === null ? null : -1)))),
            'conditions' => Table::of($this->involved->conditions()),
        ]);
        $first = ($this->arguments->number('offset') ?? 0) - count($answer['overrode']->rows ?? []) - count($answer['conditions']->rows ?? []);
        $answer += $rows === [] && $own !== [] ? [] : ['values' => $this->table($path, $rows, max(0, $first))];
        return Paging::fit($answer, ['overrode', 'conditions', 'values'], $this->arguments);
    }

    /**
     * Every child, and the small branches in full for as long as they fit.
     *
     * @return list<array{string, Node, int}> the path below the node, and how many values are left out under it
     */
    private function unfolded(Node $node): array
    {
        $children = $node->children();
        $sizes = array_map(static fn(Node $child): int => $child->size, $children);
        asort($sizes);
        $room = intdiv(Paging::budget($this->arguments), self::ROW_BYTES) - count($children);
        $small = array_filter($sizes, static function (int $size) use (&$room): bool {
            return ($room -= $size) >= 0;
        });
        $rows = [];
        foreach ($children as $name => $child) {
            $left = isset($small[$name]) ? 0 : $child->size;
            if ($child->value !== null || $left > 0) {
                $rows[] = [Node::join('', $name), $child, $left];
            }
            foreach ($left === 0 ? $child->values(Node::join('', $name)) : [] as $below => $each) {
                $rows[] = [$below, $each, 0];
            }
        }
        return $rows;
    }

    /**
     * @return list<array{string, Node, int}>
     */
    private function matching(Node $node, string $path): array
    {
        $rows = [];
        foreach ($node->values() as $below => $each) {
            $full = ltrim("$path.$below", '.');
            // A hit in what is masked would give it away.
            if ($this->arguments->occursIn('search', $full, $each->value) && $this->arguments->occursIn('search', $full, $this->masked($full, (string) $each->value, $each->lastWrite(), PHP_INT_MAX))) {
                $rows[] = [$below, $each, 0];
            }
        }
        return $rows;
    }

    /**
     * @param list<array{string, Node, int}> $rows
     */
    private function table(string $path, array $rows, int $first): Table
    {
        $records = [];
        $room = Paging::budget($this->arguments);
        foreach (array_slice($rows, $first, null, true) as $index => [$below, $node, $left]) {
            if ($room < 0) {
                break;
            }
            $full = ltrim("$path.$below", '.');
            $earlier = $node->value === null ? null : $node->history[count($node->history) - 2] ?? null;
            $records[$index] = [
                'path' => $below,
                'value' => $node->value === null ? null : $this->masked($full, $node->value, $node->lastWrite(), 300),
                ...$this->origin($node),
                'overrode' => $earlier === null ? null : ($earlier->value === null ? 'unset' : $this->masked($full, $earlier->value, $earlier, 80)) . " at $earlier->at"
                    . (count($node->history) > 2 ? sprintf(' (and %d before)', count($node->history) - 2) : ''),
                'below' => $left ?: null,
            ];
            $room -= strlen(implode('', $records[$index]));
        }
        // A search may match thousands. The rows that cannot be on this page are only there to be counted.
        $table = Table::of($records);
        return new Table($table->columns, [...array_fill(0, $before = min($first, count($rows)), []), ...$table->rows, ...array_fill(0, count($rows) - $before - count($records), [])]);
    }

    /**
     * @return array{at: ?string, via: ?string}
     */
    private function origin(Node $node): array
    {
        $write = $node->value === null ? null : $node->lastWrite();
        $via = [];
        foreach ($write->constants ?? [] as $name) {
            $via[] = "{\$$name} " . (($at = $this->compiled->constants?->root->at($name)?->lastWrite()?->at) === null ? 'is not defined' : "from $at");
        }
        return ['at' => $write?->at, 'via' => Core::shorten(implode('; ', array_filter([...$via, ...$write->via ?? [], $node->inheritedVia])), 900) ?: null];
    }

    /**
     * A value is as secret as its own name, or that of a constant in it or a path that it was copied from.
     */
    private function masked(string $path, string $value, ?Write $write, int $bytes): string
    {
        foreach ([...$write->constants ?? [], ...$write->from ?? []] as $name) {
            $value = Secret::short($name, $value, PHP_INT_MAX);
        }
        return Secret::short($path, $value, $bytes);
    }
}
