<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * The field that counts what a default answer leaves out because it is seldom wanted.
 *
 * @internal
 */
final class LeftOut
{
    public static function field(): Field
    {
        return Field::text('Counts what only `full` lists.');
    }

    /** @param array<string, int> $counts by a noun that takes an s */
    public static function text(array $counts): ?string
    {
        $parts = [];
        foreach (array_filter($counts) as $noun => $count) {
            $parts[] = $count === 1 ? "1 $noun" : "$count {$noun}s";
        }

        return $parts === [] ? null : implode(', ', $parts) . ' (see full=true)';
    }
}
