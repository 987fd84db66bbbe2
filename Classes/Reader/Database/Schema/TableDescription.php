<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

/**
 * A table as it is in the database.
 *
 * @internal
 */
final readonly class TableDescription
{
    /**
     * @param list<ColumnDescription> $columns
     * @param list<IndexDescription> $indexes
     * @param list<ForeignKeyDescription> $foreignKeys
     * @param list<Difference> $differences
     */
    public function __construct(
        public string $name,
        public array $columns,
        public array $indexes,
        public array $foreignKeys,
        public array $differences,
    ) {}

    public function needsSetup(): bool
    {
        return in_array(true, array_column($this->differences, 'isMendedBySetup'), true);
    }
}
