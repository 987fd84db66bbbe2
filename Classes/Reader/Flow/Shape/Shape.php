<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * What is known of a value without running anything. Shapes are plain data, so that they can be kept.
 *
 * @internal
 */
interface Shape
{
    /** What Fluid finds under this name. Null if it finds nothing. */
    public function member(string $name, Facts $facts): ?self;

    /** @return list<string> the names of the members that are known */
    public function names(Facts $facts): array;

    /** Whether a name that it lacks is surely absent, and not merely unheard of. */
    public function isExact(Facts $facts): bool;

    /** Words that can stand in a sentence, such as "a row of pages". */
    public function describe(): string;
}
