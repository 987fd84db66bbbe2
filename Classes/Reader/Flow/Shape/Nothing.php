<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * Null, or the element of an empty list. Joined with another shape, it gives that shape.
 *
 * @internal
 */
final readonly class Nothing implements Shape
{
    public function member(string $name, Facts $facts): Shape
    {
        return new Unknown();
    }

    public function names(Facts $facts): array
    {
        return [];
    }

    public function isExact(Facts $facts): bool
    {
        return false;
    }

    public function describe(): string
    {
        return 'unknown';
    }
}
