<?php

declare(strict_types=1);

namespace DevMcp\Tool\Database;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class DatabaseSchemaTool extends BuiltInTool
{
    public function __construct(private SchemaReader $reader) {}

    public static function definition(): Definition
    {
        return new Definition(
            'database_schema',
            "The database's tables, or one table's columns, indexes and foreign keys and how it differs from TCA and ext_tables.sql.",
            ['table' => Argument::text(), 'filter' => Argument::text('Part of a table name; with table, of a column name'), 'offset' => Argument::offset()],
            [
                'tables' => Field::table('Without `table`: each table, marked if it is missing or not defined by any extension.'),
                'table' => Field::text('The name.'),
                'connection' => Field::text('Set when the site has several.'),
                'differences' => Field::table('Columns and indexes that are missing, of another type, or not defined.'),
                'fix' => Field::text('The command that brings the table up to date.'),
                'columns' => Field::table('Name, type and default. The type ends in "null" if the column allows it.'),
                'indexes' => Field::table('Name, columns and kind.'),
                'foreignKeys' => Field::table('Columns and what they refer to.'),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $table = $arguments->text('table');
        if ($table !== null) {
            $answer = $this->reader->describe($table);
            $answer['columns'] = $answer['columns']->where(static fn(array $row): bool => $arguments->occursIn('filter', $row[0]));
            return Paging::fit($answer, ['differences', 'columns', 'indexes', 'foreignKeys'], $arguments);
        }
        $all = $this->reader->tables();
        $filter = (string) $arguments->text('filter');
        $tables = array_filter($all, static fn(array $row): bool => $arguments->occursIn('filter', $row['table']))
            ?: throw new Miss("No table has \"$filter\" in its name.", $filter, array_column($all, 'table'));
        return Paging::fit(['tables' => Table::of($tables)], ['tables'], $arguments);
    }
}
