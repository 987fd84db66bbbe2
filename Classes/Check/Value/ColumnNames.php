<?php

declare(strict_types=1);

namespace DevMcp\Check\Value;

use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Value\SqlName;

/**
 * Holds names against the columns that the TCA and the ext_tables.sql files define.
 *
 * @internal
 */
final readonly class ColumnNames
{
    public function __construct(private SchemaReader $schema) {}

    /** @return list<string> none for a table that nothing defines, and while the schema cannot be read */
    public function inDatabase(string $table): array
    {
        return $this->byTable()[$table] ?? [];
    }

    /** @return list<string> */
    public function ofAllTables(): array
    {
        return array_values(array_unique(array_merge(...array_values($this->byTable()))));
    }

    /** For a name that is looked up in a record or in its TCA. */
    public function checkField(string $table, string $option, string $name): ?WrongValue
    {
        $columns = $GLOBALS['TCA'][$table]['columns'] ?? [];
        if ($name === '' || isset($columns[$name]) || $this->inDatabase($table) === []) {
            return null;
        }
        $known = array_unique([...array_keys($columns), ...$this->inDatabase($table)]);

        return WrongValue::unlessAmong($known, $option, $name, "field of $table");
    }

    /**
     * @param non-empty-list<string> $tables those of the query, the main one first
     * @param list<string> $aliases
     * @return iterable<WrongValue>
     */
    public function checkSql(array $tables, string $option, string $sql, array $aliases = []): iterable
    {
        foreach (SqlName::allIn($sql) as $name) {
            $wrong = $this->checkName($tables, $option, $name, $aliases);
            if ($wrong !== null) {
                yield $wrong->fatal('the query fails');
            }
        }
    }

    /**
     * @param non-empty-list<string> $tables
     * @param list<string> $aliases
     */
    private function checkName(array $tables, string $option, SqlName $name, array $aliases): ?WrongValue
    {
        if ($this->inDatabase($tables[0]) === []) {
            return null;
        }
        if ($name->table !== null && !in_array($name->table, $tables, true)) {
            return WrongValue::unlessAmong($tables, $option, $name->table, 'table of this query')?->soughtByOption();
        }
        $searched = $name->table === null ? $tables : [$name->table];
        $columns = array_merge($aliases, ...array_map($this->inDatabase(...), $searched));
        // Most databases do not mind the letter case.
        if (in_array(strtolower($name->column), array_map(strtolower(...), $columns), true)) {
            return null;
        }

        $table = $searched[0];

        return WrongValue::unlessAmong($this->inDatabase($table), $option, $name->column, "column of $table");
    }

    /** @return array<string, list<string>> */
    private function byTable(): array
    {
        return $this->schema->syntaxError() === null ? $this->schema->definedColumns() : [];
    }
}
