<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * @internal
 */
final readonly class StoredRecord
{
    /** @param array<string, mixed> $values only those that were written, with secrets masked */
    public function __construct(public string $table, public int $uid, public array $values) {}
}
