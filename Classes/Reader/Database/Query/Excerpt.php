<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Runtime\Native\Core;

/**
 * The part of a result that fits into an answer, masked, with a count of the rest.
 *
 * @internal
 */
final readonly class Excerpt
{
    private const DEFAULT_ROWS = 100;

    /** The fewer the cells, the longer each may be. */
    private const CELL_BYTES = [24000, 6000, 2000, 600, 200];
    private const SHORTEST_CELL = 48;
    private const MOST_COUNTED = 10_000;
    private const COUNTING_SECONDS = 0.5;

    /**
     * @param list<string> $secretAliases
     */
    public function __construct(private Cursor $cursor, private array $secretAliases, private Arguments $arguments) {}

    /**
     * @param bool $mayRepeat whether running the statement again is harmless
     * @return array<string, mixed>
     */
    public function take(bool $mayRepeat): array
    {
        $offset = $this->arguments->number('offset') ?? 0;
        for ($skipped = 0; $skipped < $offset && $this->cursor->rows->valid(); $skipped++) {
            $this->cursor->rows->next();
        }
        $read = $this->readRows();
        [$rows, $isCut] = $this->maskAndCut($read);
        $answer = [
            'result' => new Table($this->cursor->columns, $rows),
            'note' => $isCut ? 'Long cells are cut. Select fewer rows or columns, or a SUBSTR().' : null,
        ];
        // A long query would crowd out the rows, so `more` does not repeat it.
        $repeated = Paging::size($this->arguments->values) > 1500 ? array_diff_key($this->arguments->values, ['query' => 0]) : $this->arguments->values;
        $answer = Paging::fit($answer, ['result'], new Arguments(['offset' => 0] + $repeated));
        $shown = count($answer['result']->rows);
        $omitted = $this->countRest(count($read) - $shown, $mayRepeat);
        $more = $mayRepeat ? Paging::more($omitted, ['offset' => $offset + $shown] + $repeated) : ['omitted' => $omitted];
        return array_replace($answer, ['more' => $omitted === 0 ? null : $more]);
    }

    /**
     * @return list<list<mixed>> as many as could fit with the shortest cells
     */
    private function readRows(): array
    {
        $rows = [];
        $room = Paging::budget($this->arguments);
        $limit = $this->arguments->number('limit') ?? self::DEFAULT_ROWS;
        for ($cursor = $this->cursor->rows; $room > 0 && count($rows) < $limit && $cursor->valid(); $cursor->next()) {
            $row = $cursor->current();
            foreach ($row as $index => $cell) {
                $row[$index] = is_float($cell) && !is_finite($cell) ? var_export($cell, true) : $cell;
                $room -= min(is_string($cell) ? strlen($cell) : 1, min(self::CELL_BYTES)) + 1;
            }
            $rows[] = $row;
        }
        return $rows;
    }

    /**
     * @param list<list<mixed>> $rows
     * @return array{list<list<mixed>>, bool}
     */
    private function maskAndCut(array $rows): array
    {
        $room = Paging::budget($this->arguments) - Paging::size($this->cursor->columns) - min(1500, Paging::size($this->arguments->values)) - 250;
        $lengths = array_map(static fn(mixed $cell): int => strlen((string) $cell), array_merge(...$rows));
        $size = static fn(array $lengths, int $cap): float => array_sum(array_map(static fn(int $length): float => min($length, $cap) * 1.15 + 3, $lengths));
        $fitting = array_filter(self::CELL_BYTES, static fn(int $cap): bool => $size($lengths, $cap) <= $room);
        $cap = reset($fitting) ?: min(self::CELL_BYTES);
        $columns = array_map(fn(string $column): string => in_array(strtolower($column), $this->secretAliases, true) ? 'secret' : $column, $this->cursor->columns);
        // However wide or full of escapes a row is, it has to fit by itself.
        do {
            $masked = Core::call('mask.rows', ['columns' => $columns, 'rows' => $rows, 'cellBytes' => $cap]);
            $isCut = max([0, ...$lengths]) > $cap;
            $cap = intdiv($cap, 2);
        } while ($cap >= self::SHORTEST_CELL && max([0, ...array_map(Paging::size(...), $masked)]) > $room);
        return [$masked, $isCut];
    }

    /**
     * @param bool $mayStop false for a statement that writes, which must run to its end
     */
    private function countRest(int $count, bool $mayStop): int|string
    {
        $until = microtime(true) + self::COUNTING_SECONDS;
        for ($cursor = $this->cursor->rows; $cursor->valid(); $cursor->next()) {
            if ($mayStop && ($count >= self::MOST_COUNTED || microtime(true) > $until)) {
                return "more than $count";
            }
            $count++;
        }
        return $count;
    }
}
