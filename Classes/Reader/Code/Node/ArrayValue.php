<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Node;

/**
 * A string that is written into an array, with the keys above it. Of a string with computed parts, each literal part
 * is one such value.
 *
 * @internal
 */
final readonly class ArrayValue
{
    /** @param list<string|null> $path as for an ArrayKey, like $variable */
    public function __construct(
        public string $value,
        public array $path,
        public int $line,
        public ?string $variable = null,
    ) {}
}
