<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * @internal
 */
final readonly class CreatedRecord
{
    /** @param string $from its NEW id, or the uid of its original */
    public function __construct(public string $table, public string $from, public int $uid) {}
}
