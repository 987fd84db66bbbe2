<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Node;

/**
 * A literal key in a PHP array, or on the left of an assignment.
 *
 * @internal
 */
final readonly class ArrayKey
{
    /**
     * @param list<string|null> $path the keys from the outermost array down to this one, with null for a computed
     *     key. An item of a list has its position. `$a['b'] = ['c' => 1]` gives [b] and [b, c].
     * @param bool $opensArray whether its value is written as an array, or further keys follow it
     * @param string|null $variable what the outermost array is assigned to, such as "GLOBALS"
     */
    public function __construct(
        public string $name,
        public array $path,
        public int $line,
        public bool $opensArray,
        public ?string $variable = null,
    ) {}

    public function endsWith(string ...$keys): bool
    {
        return array_slice($this->path, -count($keys)) === $keys;
    }
}
