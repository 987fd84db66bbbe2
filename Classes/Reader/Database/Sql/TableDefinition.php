<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Sql;

/**
 * A table that an ext_tables.sql creates or extends.
 *
 * @internal
 */
final readonly class TableDefinition
{
    public function __construct(public string $name, public int $line) {}
}
