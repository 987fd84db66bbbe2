<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * What a data map or a command map holds for one record.
 *
 * @internal
 */
final readonly class Entry
{
    /**
     * @param int|string $id a uid, or the NEW id of a record to create
     * @param array<mixed> $content its fields, or its commands
     */
    public function __construct(public string $table, public int|string $id, public array $content) {}

    /** How a message names it. */
    public function name(int|string|null $field = null): string
    {
        return $field === null ? "$this->table:$this->id" : "$this->table:$this->id:$field";
    }
}
