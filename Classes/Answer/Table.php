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
        $hasValue = static fn(mixed $cell): bool => $cell !== null && $cell !== '' && $cell !== [];
        $columns = array_values(array_filter(
            array_keys(reset($records) ?: []),
            static fn(string $column): bool => array_filter(array_column($records, $column), $hasValue) !== [],
        ));
        $row = static fn(array $record): array => array_map(static fn(string $column): mixed => $hasValue($record[$column]) ? $record[$column] : '', $columns);
        return new self($columns, array_values(array_map($row, $records)));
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
