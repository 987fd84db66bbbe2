<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

/**
 * One page of the items that match a query.
 *
 * @template T of object
 *
 * @internal
 */
final readonly class Hits
{
    /**
     * @param list<Hit<T>> $page best first
     * @param list<string> $nearest for a query that looks like a guess at a name
     */
    public function __construct(public int $total, public array $page, public array $nearest) {}
}
