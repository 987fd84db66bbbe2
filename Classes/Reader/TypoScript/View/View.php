<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\View;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The answer to one question about compiled TypoScript or TSconfig.
 *
 * @internal
 */
#[Exclude]
final readonly class View
{
    private const OWN_VALUE_BYTES = 2000;
    private const CONDITIONS_OF_A_MISS = 10;

    private InvolvedConditions $conditions;
    private Cells $cells;

    public function __construct(private Compiled $compiled, private Arguments $arguments)
    {
        $this->conditions = new InvolvedConditions($compiled);
        $this->cells = new Cells($compiled);
    }

    /** @return array<string, Field> */
    public static function fields(): array
    {
        return [
            'path' => Field::text('The path asked for.'),
            'value' => Field::text("The node's own value."),
            'at' => Field::text('The file and line, or the record, field and line, that set it.'),
            'via' => Field::text('The constants, copies, modifiers and references that it came through.'),
            'resolvesTo' => Field::text('For a reference, the object type that it leads to.'),
            'overrode' => Field::table('Earlier values, the latest first.', ['value', 'at']),
            'conditions' => Field::table(
                'The conditions that bear on these values, true or not, with a note if a real request may differ.',
                InvolvedConditions::COLUMNS,
            ),
            'values' => Field::table(
                'The values below the path, each with its origin. A row without `at` has no value of its own. '
                . '`below` counts values that are left out: ask for that path.',
                ValueTable::COLUMNS,
            ),
            'more' => Field::more(),
        ];
    }

    /**
     * @param array<string, mixed> $head the fields that the answer begins with
     * @return array<string, mixed>
     */
    public function answer(array $head): array
    {
        [$node, $path] = $this->find($head);
        $answer = $head + $this->ownFields($node, $path);
        if ($node->size === 0 && strlen($answer['value'] ?? '') > self::OWN_VALUE_BYTES) {
            return Paging::fitText($answer, 'value', $this->arguments);
        }
        if ($node->value !== null) {
            $answer['value'] = Core::shorten($answer['value'], self::OWN_VALUE_BYTES);
        }
        $search = $this->arguments->text('search');
        $values = new ValueTable($this->cells, $this->arguments, $path);
        $rows = $search === null ? $values->unfolded($node) : $values->matching($node);
        if ($search !== null && $rows === []) {
            throw (new Miss("No path or value holds \"$search\"."))->with($head);
        }
        $overrode = $this->earlierValues($node, $path);
        $conditions = $this->conditionsOf($node, $path, $rows);
        $answer += Lean::of(['overrode' => $overrode, 'conditions' => $conditions]);
        if ($rows !== [] || $node->value === null) {
            // The offset counts through all three tables.
            $first = ($this->arguments->number('offset') ?? 0) - count($overrode->rows) - count($conditions->rows);
            $answer['values'] = $values->table($rows, max(0, $first));
        }

        return Paging::fit($answer, ['overrode', 'conditions', 'values'], $this->arguments);
    }

    /**
     * @param array<string, mixed> $head
     * @return array{Node, string}
     */
    private function find(array $head): array
    {
        $wanted = $this->arguments->text('path') ?? '';
        try {
            return $this->compiled->find($wanted);
        } catch (Miss $miss) {
            $this->conditions->note(trim($wanted, '.'), null, withAllBelow: true);

            throw $miss->with($head + Lean::of(['conditions' => $this->conditions->table(self::CONDITIONS_OF_A_MISS)]));
        }
    }

    /** @return array<string, mixed> */
    private function ownFields(Node $node, string $path): array
    {
        $fields = Lean::of(['path' => $path]);
        if ($node->value === null) {
            return $fields;
        }
        $fields['value'] = $this->cells->value($path, $node);
        $type = $this->compiled->typeOf($node);

        return $fields + Lean::of([
            'at' => $this->cells->at($node),
            'via' => $this->cells->via($node),
            'resolvesTo' => $type === $node->value ? null : $type,
        ]);
    }

    private function earlierValues(Node $node, string $path): Table
    {
        $earlier = $node->value === null ? $node->history : array_slice($node->history, 0, -1);
        $records = [];
        foreach (array_reverse($earlier) as $write) {
            $records[] = ['value' => $this->cells->earlierValue($path, $write), 'at' => $write->location()];
        }

        return Table::of($records);
    }

    /** @param list<Row> $rows */
    private function conditionsOf(Node $node, string $path, array $rows): Table
    {
        $showsWholeBranch = $path !== '' && $this->arguments->text('search') === null;
        $this->conditions->note($path, $node, $showsWholeBranch);
        foreach ($rows as $row) {
            $this->conditions->note($row->pathBelow($path), $row->node, withAllBelow: false);
        }

        return $this->conditions->table();
    }
}
