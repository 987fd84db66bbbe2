<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Context\Memo;
use DevMcp\Runtime\Failure;
use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Platforms\AbstractPlatform;
use Doctrine\DBAL\Platforms\SQLitePlatform;
use Doctrine\DBAL\Schema\Column;
use Doctrine\DBAL\Schema\ForeignKeyConstraint;
use Doctrine\DBAL\Schema\Index;
use TYPO3\CMS\Core\Database\Schema\Exception\StatementException;

/**
 * The tables as they are in the database, and how they differ from what the project asks for.
 *
 * @internal
 */
final readonly class SchemaReader
{
    public function __construct(private Connections $connections, private ExpectedSchema $expected, private Memo $memo) {}

    /**
     * @return list<array{table: string, connection: ?string, state: ?string}>
     */
    public function tables(): array
    {
        $actual = $this->actualTables();
        $expected = $this->outline();
        $names = array_map(strval(...), array_keys($actual + $expected));
        sort($names);
        return array_map(fn(string $table): array => [
            'table' => $table,
            'connection' => count($this->connections->names()) > 1 ? $this->connections->nameFor($table) : null,
            'state' => match (true) {
                !isset($actual[$table]) => 'missing',
                !isset($expected[$table]) => 'not defined',
                default => null,
            },
        ], $names);
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $name): array
    {
        $actual = $this->actualTables($this->connections->nameFor($name));
        if (!isset($actual[$name]) && isset($this->outline()[$name])) {
            throw new Miss("The table $name is defined, but missing in the database. Run TYPO3's `extension:setup` command.", $name, array_keys($actual));
        }
        $name = isset($actual[$name]) ? $name : Miss::unlessKey($name, $this->actualTables(), 'table in the database');
        $connection = $this->connections->forTable($name);
        $read = fn(): array => $this->read($name, $connection);
        // Doctrine is slow to parse SQLite's statements, which are all that there is to its schema.
        return $connection->getDatabasePlatform() instanceof SQLitePlatform
            ? $this->memo->get([__METHOD__, $name, $connection->fetchFirstColumn('SELECT sql FROM sqlite_master')], $read)
            : $read();
    }

    /**
     * @return array<string, mixed>
     */
    private function read(string $name, Connection $connection): array
    {
        $platform = $connection->getDatabasePlatform();
        $table = $connection->createSchemaManager()->introspectTable($connection->quoteIdentifier($name));
        $columns = array_values(array_map(fn(Column $column): array => $this->column($column, $platform), $table->getColumns()));
        $indexes = array_values(array_map(static fn(Index $index): array => [
            'name' => $index->getName(),
            'columns' => implode(', ', $index->getUnquotedColumns()),
            'kind' => $index->isPrimary() ? 'primary' : ($index->isUnique() ? 'unique' : implode(' ', $index->getFlags())),
        ], $table->getIndexes()));
        $differences = $this->differences($name, $columns, array_column($indexes, 'columns'), $platform);
        return Lean::of([
            'table' => $name,
            'connection' => count($this->connections->names()) > 1 ? $this->connections->nameFor($name) : null,
            'fix' => preg_grep('/^(missing|should)/', array_column($differences, 'difference')) === [] ? null : "Run TYPO3's `extension:setup` command.",
            'differences' => Table::of($differences),
            'columns' => Table::of($columns),
            'indexes' => Table::of($indexes),
            'foreignKeys' => Table::of(array_values(array_map(static fn(ForeignKeyConstraint $key): array => [
                'columns' => implode(', ', $key->getUnquotedLocalColumns()),
                'references' => sprintf('%s(%s)', trim($key->getForeignTableName(), '"`'), implode(', ', $key->getUnquotedForeignColumns())),
                'onDelete' => $key->onDelete(),
            ], $table->getForeignKeys()))),
        ]);
    }

    /**
     * A second connection may be another application's database, so only what is mapped to it counts.
     *
     * @return array<string, true>
     */
    private function actualTables(?string $onlyOf = null): array
    {
        $tables = [];
        foreach ($onlyOf === null ? $this->connections->namesInUse() : [$onlyOf] as $connection) {
            foreach ($this->connections->open($connection)->createSchemaManager()->listTableNames() as $table) {
                $table = trim($table, '"`');
                $tables += $this->connections->nameFor($table) === $connection ? [$table => true] : [];
            }
        }
        return $tables;
    }

    /**
     * @return array{name: string, type: string, default: string|null}
     */
    private function column(Column $column, AbstractPlatform $platform): array
    {
        $type = $column->getType()->getSQLDeclaration(['autoincrement' => false] + $column->toArray(), $platform);
        $default = $column->getDefault();
        return [
            'name' => $column->getName(),
            'type' => strtolower($type) . ($column->getAutoincrement() ? ' auto_increment' : '') . ($column->getNotnull() ? '' : ' null'),
            'default' => $default === null ? null : (is_scalar($default) ? ((string) $default === '' ? "''" : (string) $default) : (new \ReflectionClass($default))->getShortName()),
        ];
    }

    /**
     * @param list<array{name: string, type: string, default: string|null}> $columns
     * @param list<string> $indexed the columns of each index, since some platforms rename indexes
     * @return list<array{name: string, difference: string}>
     */
    private function differences(string $table, array $columns, array $indexed, AbstractPlatform $platform): array
    {
        $expected = $this->outline()[$table] ?? null;
        if ($expected === null) {
            return [['name' => $table, 'difference' => 'table that nothing defines']];
        }
        $names = array_column($columns, 'name');
        $found = [];
        foreach (array_udiff($expected['columns'], $names, strcasecmp(...)) as $name) {
            $found[] = ['name' => $name, 'difference' => 'missing column'];
        }
        foreach ($expected['indexes'] as $name => $parts) {
            if (!in_array(strtolower(implode(', ', $parts)), array_map(strtolower(...), preg_replace('/\(\d+\)/', '', $indexed)), true)) {
                $found[] = ['name' => $name, 'difference' => 'missing index on ' . implode(', ', $parts)];
            }
        }
        $changed = fn(): array => array_map(fn(Column $column): array => $this->column($column, $platform), $this->expected->changedColumns($table));
        foreach ($this->memo->get([self::class, $table, $columns], $changed) as $name => $wanted) {
            $found[] = ['name' => $name, 'difference' => 'should be ' . $wanted['type'] . ($wanted['default'] === null ? '' : ' default ' . $wanted['default'])];
        }
        foreach (array_udiff($names, $expected['columns'], strcasecmp(...)) as $name) {
            $found[] = ['name' => $name, 'difference' => 'column that nothing defines'];
        }
        return $found;
    }

    /**
     * The columns that the TCA and the ext_tables.sql files ask for. It needs no query.
     *
     * @return array<string, list<string>> by table
     * @throws Failure if an ext_tables.sql cannot be parsed
     */
    public function definedColumns(): array
    {
        return array_map(static fn(array $table): array => $table['columns'], $this->outline());
    }

    /**
     * @deprecated Use definedColumns().
     * @return array<string, array{columns: list<string>, indexes: array<string, list<string>>}>
     */
    public function outline(): array
    {
        try {
            return $this->expected->outline();
        } catch (StatementException $error) {
            throw new Failure('An ext_tables.sql cannot be parsed. Correct it and call again: ' . $error->getMessage());
        }
    }
}
