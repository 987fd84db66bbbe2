<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

/**
 * What is wrong with the stored values of all records that use one data structure.
 *
 * @internal
 */
final readonly class Survey
{
    /**
     * @param list<Orphan> $orphans
     * @param array<int, string> $unreadable why a record's XML cannot be parsed, by its uid
     */
    public function __construct(public array $orphans, public array $unreadable) {}
}
