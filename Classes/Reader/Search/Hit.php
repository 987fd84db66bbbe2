<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

/**
 * An item that matches a query.
 *
 * @template T of object
 *
 * @internal
 */
final readonly class Hit
{
    /**
     * @param T $item
     * @param float $score 100 for an exact name
     */
    public function __construct(public object $item, public float $score) {}
}
