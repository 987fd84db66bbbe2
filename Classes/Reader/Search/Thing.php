<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

/**
 * An item with the words that find it, in the form that `src/search/lookup.rs` reads.
 *
 * @template T of object
 *
 * @internal
 */
final readonly class Thing
{
    /**
     * @param T $data
     * @param list<string> $names those that match exactly; the first is the one to offer
     * @param string $title words that count more than those of the body
     * @param list<string> $groups a search can be narrowed to one of these
     * @param float $weight below 1 for what is seldom meant
     */
    public function __construct(
        public object $data,
        public array $names,
        public string $title,
        public string $body = '',
        public array $groups = [],
        public float $weight = 1.0,
    ) {}
}
