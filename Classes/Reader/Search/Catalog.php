<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

/**
 * Things of one kind that the lookup can search.
 *
 * @template T of object
 *
 * @internal
 */
interface Catalog
{
    /** @return class-string<T> its public properties must be plain data, and be the arguments of its constructor */
    public function itemClass(): string;

    /** @return iterable<Thing<T>> asked for only while there is no index */
    public function things(): iterable;
}
