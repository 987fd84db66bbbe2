<?php

declare(strict_types=1);

namespace DevMcp\Answer;

use DevMcp\Runtime\Native\Core;

/**
 * The one way to make an answer fit: it keeps the items from `offset` on while they fit, and says how to go on.
 *
 * @internal
 */
final class Paging
{
    /** Below 8 KB by enough for the text form, for masks that are longer than their secret, and for `source`. */
    private const DEFAULT_BYTES = 7200;
    private const FULL_BYTES = 26000;
    private const MORE_BYTES = 70;

    public static function budget(Arguments $arguments): int
    {
        return $arguments->flag('full') ? self::FULL_BYTES : self::DEFAULT_BYTES;
    }

    public static function size(mixed $value): int
    {
        return strlen(Core::encode($value));
    }

    /**
     * @param array<string, mixed> $answer
     * @param list<string> $fields the tables, lists and maps in it, which are paged as one sequence
     * @param int|null $limit the most items to keep
     * @param (\Closure(string, mixed): ?string)|null $unitOf given a field and an item of it, with a row by its
     *     columns: the name of what the item is a part of. A page does not end between the parts of one unit.
     * @return array<string, mixed>
     */
    public static function fit(
        array $answer,
        array $fields,
        Arguments $arguments,
        ?int $limit = null,
        ?\Closure $unitOf = null,
    ): array {
        $offset = $arguments->number('offset') ?? 0;
        $present = array_filter($fields, static fn(string $field): bool => isset($answer[$field]));
        $frame = $answer;
        $rest = [];
        $skipped = $offset;
        foreach ($present as $field) {
            $frame[$field] = self::with($answer[$field], []);
            $items = $answer[$field] instanceof Table ? $answer[$field]->rows : (array) $answer[$field];
            $rest[$field] = array_slice($items, $skipped, preserve_keys: true);
            $skipped = max(0, $skipped - count($items));
        }
        $overhead = self::size($frame) + self::size($arguments->values) + self::MORE_BYTES;
        $total = array_sum(array_map(count(...), $rest));
        $kept = self::countFitting($rest, self::budget($arguments) - $overhead, $limit);
        $next = $arguments->values;
        $unit = $unitOf === null || $kept === $total ? null : Unit::around($kept, $rest, $answer, $unitOf);
        // Only what no page could hold is split.
        if ($unit !== null && $unit->bytes <= self::FULL_BYTES - $overhead) {
            $kept = $unit->start;
            if ($unit->bytes > self::DEFAULT_BYTES - $overhead) {
                $next['full'] = true;
            }
        }
        $left = $kept;
        foreach ($rest as $field => $items) {
            $answer[$field] = self::with($answer[$field], array_slice($items, 0, $left, preserve_keys: true));
            $left = max(0, $left - count($items));
        }
        if ($kept < $total) {
            $answer += ['more' => self::more($total - $kept, ['offset' => $offset + $kept] + $next)];
        }

        return $answer;
    }

    public static function sizeOfItem(int|string $key, mixed $item): int
    {
        return self::size($item) + (is_string($key) ? strlen($key) + 4 : 2);
    }

    /**
     * For a table that holds only some rows, from `offset` on, of many.
     *
     * @param array<string, mixed> $answer
     * @return array<string, mixed>
     */
    public static function fitWindow(array $answer, string $field, Arguments $arguments, int $total): array
    {
        $answer = self::fit($answer, [$field], new Arguments(['offset' => 0] + $arguments->values));
        $next = ($arguments->number('offset') ?? 0) + count($answer[$field]->rows);
        $answer['more'] = $next < $total ? self::more($total - $next, ['offset' => $next] + $arguments->values) : null;

        return $answer;
    }

    /**
     * Pages a long text by lines, and a long line by characters.
     *
     * @param array<string, mixed> $answer
     * @param list<string> $before other fields that are paged ahead of it
     * @return array<string, mixed>
     */
    public static function fitText(array $answer, string $field, Arguments $arguments, array $before = []): array
    {
        $lines = preg_split('/(?<=\n)/', mb_scrub($answer[$field]), flags: PREG_SPLIT_NO_EMPTY) ?: [];
        $answer[$field] = array_merge(...array_map(static fn(string $line): array => mb_str_split($line, 200), $lines));
        $answer = self::fit($answer, [...$before, $field], $arguments);
        $answer[$field] = implode('', $answer[$field]);
        return $answer;
    }

    /**
     * A text as items that can be paged beside others.
     *
     * @return list<string>
     */
    public static function paragraphs(string $text): array
    {
        $paragraphs = preg_split('/\R\s*\R/u', mb_scrub($text), flags: PREG_SPLIT_NO_EMPTY) ?: [];
        return array_merge(...array_map(static fn(string $text): array => mb_str_split($text, 1000), $paragraphs));
    }

    /**
     * @param int|string $omitted a count, or words where counting would take too long
     * @param array<string, mixed> $arguments
     * @return array{omitted: int|string, arguments: array<string, mixed>}
     */
    public static function more(int|string $omitted, array $arguments): array
    {
        return ['omitted' => $omitted, 'arguments' => $arguments];
    }

    /** @param array<string, array<mixed>> $itemsByField */
    private static function countFitting(array $itemsByField, int $room, ?int $limit): int
    {
        $kept = 0;
        foreach ($itemsByField as $items) {
            foreach ($items as $key => $item) {
                $room -= self::sizeOfItem($key, $item);
                // The first item is kept even if it is too large, or paging would never get past it.
                if (($room < 0 && $kept > 0) || $kept === $limit) {
                    return $kept;
                }
                $kept++;
            }
        }

        return $kept;
    }

    /**
     * @param Table|array<mixed>|object $collection
     * @param array<mixed> $items
     * @return Table|array<mixed>|object
     */
    private static function with(array|object $collection, array $items): array|object
    {
        return match (true) {
            $collection instanceof Table => new Table($collection->columns, array_values($items)),
            is_array($collection) && array_is_list($collection) => array_values($items),
            default => (object) $items,
        };
    }
}
