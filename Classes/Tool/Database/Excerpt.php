<?php

declare(strict_types=1);

namespace DevMcp\Tool\Database;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Database\Query\Cursor;
use DevMcp\Reader\Database\Query\Inspection;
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
    private const CELL_BYTES = [24000, 6000, 2000, 600, self::CELL_BYTES_AMONG_MANY];
    private const CELL_BYTES_AMONG_MANY = 200;
    private const SHORTEST_CELL = 48;
    private const LONGEST_COLUMN_NAME = 300;

    /** A cell grows in JSON by its escapes, its quotes and a comma. */
    private const GROWTH_BY_ESCAPES = 1.15;
    private const BYTES_AROUND_A_CELL = 3;

    /** Longer arguments would crowd out the rows, so `more` does not repeat such a query. */
    private const MOST_REPEATED_BYTES = 1500;
    private const BYTES_OF_NOTE_AND_MORE = 250;

    private const MOST_COUNTED = 10_000;
    private const COUNTING_SECONDS = 0.5;

    public function __construct(private Cursor $cursor, private Inspection $inspection, private Arguments $arguments) {}

    /** @return array<string, mixed> */
    public function take(): array
    {
        $offset = $this->arguments->number('offset') ?? 0;
        $this->skip($offset);
        $read = $this->readRows();
        $repeated = $this->repeatedArguments();
        $answer = Paging::fit($this->maskAndCut($read), ['result'], new Arguments(['offset' => 0] + $repeated));

        $shown = count($answer['result']->rows);
        $omitted = $this->countRest(count($read) - $shown);
        $answer['more'] = match (true) {
            $omitted === 0 => null,
            $this->inspection->onlyReads() => Paging::more($omitted, ['offset' => $offset + $shown] + $repeated),
            // A statement that writes must not be run again for the next page.
            default => ['omitted' => $omitted],
        };

        return $answer;
    }

    private function skip(int $rows): void
    {
        for ($skipped = 0; $skipped < $rows && $this->cursor->rows->valid(); $skipped++) {
            $this->cursor->rows->next();
        }
    }

    /** @return list<list<mixed>> as many as could fit with short cells */
    private function readRows(): array
    {
        $rows = [];
        $room = Paging::budget($this->arguments);
        $limit = $this->arguments->number('limit') ?? self::DEFAULT_ROWS;
        $unread = $this->cursor->rows;
        while ($room > 0 && count($rows) < $limit && $unread->valid()) {
            $row = [];
            foreach ($unread->current() as $cell) {
                // JSON has no infinity.
                $row[] = is_float($cell) && !is_finite($cell) ? var_export($cell, true) : $cell;
                $room -= is_string($cell) ? min(strlen($cell), self::CELL_BYTES_AMONG_MANY) + 1 : 2;
            }
            $rows[] = $row;
            $unread->next();
        }

        return $rows;
    }

    /** @return array<string, mixed> */
    private function repeatedArguments(): array
    {
        $values = $this->arguments->values;
        if (Paging::size($values) > self::MOST_REPEATED_BYTES) {
            unset($values['query']);
        }

        return $values;
    }

    /**
     * The masker gets whole cells and cuts them itself, since it could not find the secrets in half of a FlexForm.
     *
     * @param list<list<mixed>> $rows
     * @return array<string, mixed>
     */
    private function maskAndCut(array $rows): array
    {
        $room = $this->roomForRows();
        $lengths = array_map(static fn(mixed $cell): int => strlen((string) $cell), array_merge(...$rows));
        $columns = array_map($this->nameForMasker(...), $this->cursor->columns);
        $cellBytes = self::longestCellThatFits($lengths, $room);
        while (true) {
            $masked = Core::call('mask.rows', ['columns' => $columns, 'rows' => $rows, 'cellBytes' => $cellBytes]);
            // However wide or full of escapes a row is, it has to fit by itself.
            $eachRowFits = max([0, ...array_map(Paging::size(...), $masked)]) <= $room;
            if ($eachRowFits || $cellBytes < 2 * self::SHORTEST_CELL) {
                break;
            }
            $cellBytes = intdiv($cellBytes, 2);
        }
        $isCut = max([0, ...$lengths]) > $cellBytes;

        return [
            'result' => new Table($this->shownColumns(), $masked),
            'note' => $isCut ? 'Long cells are cut. Select fewer rows or columns, or a SUBSTR().' : null,
        ];
    }

    /**
     * SQLite names a column by the whole text of its expression, which may be longer than an answer.
     *
     * @return list<string>
     */
    private function shownColumns(): array
    {
        return array_map(
            static fn(string $name): string => Core::shorten($name, self::LONGEST_COLUMN_NAME),
            $this->cursor->columns,
        );
    }

    private function roomForRows(): int
    {
        return Paging::budget($this->arguments)
            - Paging::size($this->shownColumns())
            - min(self::MOST_REPEATED_BYTES, Paging::size($this->arguments->values))
            - self::BYTES_OF_NOTE_AND_MORE;
    }

    /** An alias must not take the mask off a secret column. */
    private function nameForMasker(string $column): string
    {
        return in_array(strtolower($column), $this->inspection->secretAliases, true) ? 'secret' : $column;
    }

    /** @param list<int> $lengths of all cells */
    private static function longestCellThatFits(array $lengths, int $room): int
    {
        foreach (self::CELL_BYTES as $cellBytes) {
            $size = 0;
            foreach ($lengths as $length) {
                $size += min($length, $cellBytes) * self::GROWTH_BY_ESCAPES + self::BYTES_AROUND_A_CELL;
            }
            if ($size <= $room) {
                return $cellBytes;
            }
        }

        return self::CELL_BYTES_AMONG_MANY;
    }

    /** @param int $count the rows that were read but are not shown */
    private function countRest(int $count): int|string
    {
        // A statement that writes must run to its end.
        $mayStop = $this->inspection->onlyReads();
        $until = microtime(true) + self::COUNTING_SECONDS;
        for ($unread = $this->cursor->rows; $unread->valid(); $unread->next()) {
            if ($mayStop && ($count >= self::MOST_COUNTED || microtime(true) > $until)) {
                return "more than $count";
            }
            $count++;
        }

        return $count;
    }
}
