<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Bridge\Database\ExpectedSchema;
use DevMcp\Context\Memo;

/**
 * Inspects one table of the database, and compares it with what the project defines.
 *
 * @internal
 */
final readonly class TableReader
{
    public function __construct(
        private Connections $connections,
        private SchemaReader $schema,
        private ExpectedSchema $expected,
        private Memo $memo,
    ) {}

    /** @throws Miss */
    public function describe(string $wanted): TableDescription
    {
        $name = $this->existingName($wanted);
        $connection = $this->connections->forTable($name);
        if (Dialect::of($connection) !== Dialect::Sqlite) {
            return $this->read($name);
        }
        // Doctrine is slow to parse SQLite's statements, which are all that there is to its schema.
        $statements = $connection->fetchFirstColumn('SELECT sql FROM sqlite_master');

        return $this->memo->get([__METHOD__, $name, $statements], fn(): TableDescription => $this->read($name));
    }

    private function existingName(string $name): string
    {
        $tables = $this->schema->tablesOf($this->connections->nameFor($name));
        if (isset($tables[$name])) {
            return $name;
        }
        if (isset($this->schema->definedColumns()[$name])) {
            throw new Miss(
                "The table $name is defined, but missing in the database. Run TYPO3's `extension:setup` command.",
                $name,
                array_keys($tables),
            );
        }

        return Miss::unlessKey($name, $this->schema->actualTables(), 'table in the database');
    }

    private function read(string $name): TableDescription
    {
        $connection = $this->connections->forTable($name);
        $table = $connection->createSchemaManager()->introspectTable($connection->quoteIdentifier($name));
        $columns = [];
        foreach ($table->getColumns() as $column) {
            $columns[] = ColumnDescription::of($column, $connection->getDatabasePlatform());
        }
        $indexes = array_map(IndexDescription::of(...), array_values($table->getIndexes()));
        $foreignKeys = array_map(ForeignKeyDescription::of(...), array_values($table->getForeignKeys()));
        $differences = iterator_to_array($this->differences($name, $columns, $indexes), false);

        return new TableDescription($name, $columns, $indexes, $foreignKeys, $differences);
    }

    /**
     * @param list<ColumnDescription> $columns
     * @param list<IndexDescription> $indexes
     * @return \Generator<Difference>
     */
    private function differences(string $table, array $columns, array $indexes): \Generator
    {
        $defined = $this->schema->definedColumns()[$table] ?? null;
        if ($defined === null) {
            yield new Difference($table, 'table that nothing defines', isMendedBySetup: false);

            return;
        }
        $actual = array_column($columns, 'name');
        foreach (array_udiff($defined, $actual, strcasecmp(...)) as $name) {
            yield new Difference($name, 'missing column', isMendedBySetup: true);
        }
        yield from $this->missingIndexes($table, $indexes);
        yield from $this->memo->get([__METHOD__, $table, $columns], fn(): array => $this->changedColumns($table));
        foreach (array_udiff($actual, $defined, strcasecmp(...)) as $name) {
            yield new Difference($name, 'column that nothing defines', isMendedBySetup: false);
        }
    }

    /**
     * Some platforms rename indexes, so they are compared by their columns.
     *
     * @param list<IndexDescription> $indexes
     * @return iterable<Difference>
     */
    private function missingIndexes(string $table, array $indexes): iterable
    {
        foreach ($this->expected->outline()->indexes[$table] ?? [] as $name => $columns) {
            $matching = array_filter($indexes, static fn(IndexDescription $index): bool => $index->isOn($columns));
            if ($matching === []) {
                yield new Difference($name, 'missing index on ' . implode(', ', $columns), isMendedBySetup: true);
            }
        }
    }

    /** @return list<Difference> */
    private function changedColumns(string $table): array
    {
        $platform = $this->connections->forTable($table)->getDatabasePlatform();
        $differences = [];
        foreach ($this->expected->changedColumns($table) as $name => $column) {
            $wanted = ColumnDescription::of($column, $platform)->typeAndDefault();
            $differences[] = new Difference($name, "should be $wanted", isMendedBySetup: true);
        }

        return $differences;
    }
}
