<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\ExpectedSchema;
use DevMcp\Runtime\Failure;

/**
 * The names of the tables and columns that the project defines, and of those that the database has.
 *
 * @internal
 */
final class SchemaReader
{
    /** @var array<string, array<string, true>> by connection */
    private array $actualTables = [];

    public function __construct(private readonly Connections $connections, private readonly ExpectedSchema $expected) {}

    /** Set while an ext_tables.sql cannot be parsed. Nothing is known then of what the project defines. */
    public function syntaxError(): ?string
    {
        return $this->expected->outline()->syntaxError;
    }

    /**
     * The columns that the TCA and the ext_tables.sql files ask for.
     *
     * @return array<string, list<string>> by table
     * @throws Failure if an ext_tables.sql cannot be parsed
     */
    public function definedColumns(): array
    {
        $error = $this->syntaxError();
        if ($error !== null) {
            throw new Failure("An ext_tables.sql cannot be parsed. Correct it and call again: $error");
        }

        return $this->expected->outline()->columns;
    }

    /** @return array<string, TableState> every table that is defined or in the database, ordered by name */
    public function states(): array
    {
        $actual = $this->actualTables();
        $defined = $this->definedColumns();
        $states = [];
        foreach (array_keys($actual + $defined) as $table) {
            $states[$table] = match (true) {
                !isset($actual[$table]) => TableState::Missing,
                !isset($defined[$table]) => TableState::NotDefined,
                default => TableState::Present,
            };
        }
        ksort($states, SORT_STRING);

        return $states;
    }

    /** @return array<string, true> those of all connections */
    public function actualTables(): array
    {
        $tables = [];
        foreach ($this->connections->namesInUse() as $connection) {
            $tables += $this->tablesOf($connection);
        }

        return $tables;
    }

    /**
     * A second connection may be another application's database, so only what is mapped to it counts.
     *
     * @return array<string, true>
     */
    public function tablesOf(string $connection): array
    {
        if (!isset($this->actualTables[$connection])) {
            $tables = [];
            foreach ($this->connections->open($connection)->createSchemaManager()->listTableNames() as $quoted) {
                $table = trim($quoted, '"`');
                if ($this->connections->nameFor($table) === $connection) {
                    $tables[$table] = true;
                }
            }
            $this->actualTables[$connection] = $tables;
        }

        return $this->actualTables[$connection];
    }

    /**
     * An empty result names its columns far sooner than Doctrine inspects a table.
     *
     * @return list<string>
     */
    public function actualColumns(string $table): array
    {
        $connection = $this->connections->forTable($table);
        $result = $connection->executeQuery("SELECT * FROM {$connection->quoteIdentifier($table)} WHERE 1 = 0");

        return array_map($result->getColumnName(...), range(0, $result->columnCount() - 1));
    }

    /** Null if the site has only one connection. */
    public function connectionOf(string $table): ?string
    {
        return count($this->connections->names()) > 1 ? $this->connections->nameFor($table) : null;
    }
}
