<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * What a batch has written.
 *
 * @internal
 */
final readonly class Outcome
{
    /**
     * @param int $workspace 0 for live
     * @param list<CreatedRecord> $created
     * @param list<StoredRecord> $stored
     */
    public function __construct(public int $workspace, public array $created, public array $stored) {}
}
