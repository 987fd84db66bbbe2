<?php

declare(strict_types=1);

namespace DevMcp\Answer;

use DevMcp\Context\Location;

/**
 * Rows as columns plus values, which is far shorter than a list of objects.
 *
 * @internal
 */
final readonly class Table implements \JsonSerializable
{
    /** @var list<list<mixed>> */
    public array $rows;

    /**
     * @param list<string> $columns
     * @param list<list<mixed>> $rows a cell may be a Location, which becomes its text
     */
    public function __construct(public array $columns, array $rows)
    {
        foreach ($rows as $number => $row) {
            foreach ($row as $column => $cell) {
                if ($cell instanceof Location) {
                    $rows[$number][$column] = (string) $cell;
                }
            }
        }
        $this->rows = $rows;
    }

    /**
     * Leaves out the columns that are empty in every row. What a row lacks is an empty string.
     *
     * @param iterable<array<string, mixed>> $records all with the same keys
     */
    public static function of(iterable $records): self
    {
        $records = [...$records];
        $columns = [];
        foreach (array_keys(reset($records) ?: []) as $column) {
            if (array_filter(array_column($records, $column), Lean::saysSomething(...)) !== []) {
                $columns[] = $column;
            }
        }
        $rows = [];
        foreach ($records as $record) {
            $row = [];
            foreach ($columns as $column) {
                $row[] = Lean::saysSomething($record[$column]) ? $record[$column] : '';
            }
            $rows[] = $row;
        }

        return new self($columns, $rows);
    }

    /**
     * @param \Closure(list<mixed>): bool $keeps
     */
    public function where(\Closure $keeps): self
    {
        return new self($this->columns, array_values(array_filter($this->rows, $keeps)));
    }

    /**
     * @return array{columns: list<string>, rows: list<list<mixed>>}
     */
    public function jsonSerialize(): array
    {
        return ['columns' => $this->columns, 'rows' => $this->rows];
    }
}
