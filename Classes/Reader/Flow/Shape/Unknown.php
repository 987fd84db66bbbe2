<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * A value that may be anything.
 *
 * @internal
 */
final readonly class Unknown implements Shape
{
    public function member(string $name, Facts $facts): Shape
    {
        return $this;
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
