<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * Items that only make sense together, such as the keys of one field's configuration.
 *
 * @internal
 */
final readonly class Unit
{
    /** @param int $start how many items come before it */
    private function __construct(public int $start, public int $bytes) {}

    /**
     * The unit that a page of so many items would end inside. Null if it would end between two.
     *
     * @param array<string, array<mixed>> $itemsByField
     * @param array<string, mixed> $answer which has the columns of the tables
     * @param \Closure(string, mixed): ?string $unitOf
     */
    public static function around(int $count, array $itemsByField, array $answer, \Closure $unitOf): ?self
    {
        $position = 0;
        $start = 0;
        $bytes = 0;
        $current = null;
        foreach ($itemsByField as $field => $items) {
            $table = $answer[$field];
            foreach ($items as $key => $item) {
                $name = $unitOf($field, $table instanceof Table ? array_combine($table->columns, $item) : $item);
                if ($name === null || $name !== $current) {
                    if ($position >= $count) {
                        return $position === $count ? null : new self($start, $bytes);
                    }
                    $current = $name;
                    $start = $position;
                    $bytes = 0;
                }
                $bytes += Paging::sizeOfItem($key, $item);
                $position++;
            }
        }

        return new self($start, $bytes);
    }
}
