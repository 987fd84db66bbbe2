<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Sql;

/**
 * A column that an ext_tables.sql defines.
 *
 * @internal
 */
final readonly class ColumnDefinition
{
    public function __construct(public string $table, public string $name, public int $line) {}
}
