<?php

declare(strict_types=1);

namespace DevMcp\Check\Data;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Failure;

/**
 * Those of any extension, since they break the project all the same.
 *
 * @internal
 */
final readonly class MissingColumns implements Check
{
    private const FIX = 'Run vendor/bin/typo3 extension:setup';

    public function __construct(private SchemaReader $schema, private Connections $connections, private TcaHistory $history) {}

    public function name(): string
    {
        return 'database';
    }

    public function run(Scope $scope): iterable
    {
        try {
            $this->schema->outline();
        } catch (Failure $failure) {
            $word = preg_match("/got '(\\w+)'|CREATE TABLE (\\w+)/", $failure->getMessage(), $named) === 1 ? end($named) : 'CREATE';
            yield Finding::error('database-syntax', self::place($scope, [], $word), $failure->getMessage(), 'A comma may be missing or too many.');

            return;
        }
        $missing = array_column(array_filter($this->schema->tables(), static fn(array $table): bool => $table['state'] === 'missing'), 'table');
        foreach ($this->schema->outline() as $table => ['columns' => $columns]) {
            if (in_array($table, $missing, true)) {
                yield Finding::error('database-table', self::place($scope, $this->history->files($table), $table), "The database lacks the table $table.", self::FIX);
                continue;
            }
            $connection = $this->connections->forTable($table);
            $result = $connection->executeQuery('SELECT * FROM ' . $connection->quoteIdentifier($table) . ' WHERE 1 = 0');
            $actual = array_map($result->getColumnName(...), range(0, $result->columnCount() - 1));
            foreach (array_udiff($columns, $actual, strcasecmp(...)) as $column) {
                yield Finding::error('database-column', self::place($scope, $this->history->files($table, 'columns', $column), $column), "The database lacks the column $table.$column.", self::FIX);
            }
            foreach (array_udiff(array_keys($GLOBALS['TCA'][$table]['columns'] ?? []), $columns, $actual, strcasecmp(...)) as $column) {
                $type = $GLOBALS['TCA'][$table]['columns'][$column]['config']['type'] ?? 'none';
                $at = in_array($type, ['none', 'user', 'passthrough'], true) ? null : self::place($scope, $this->history->files($table, 'columns', $column), (string) $column);
                yield from $at === null ? [] : [Finding::error('database-column', $at, "The database lacks the column $table.$column, and TYPO3 derives none.", 'Add it to ext_tables.sql. ' . self::FIX)];
            }
        }
    }

    /** @param list<string> $files newest first */
    private static function place(Scope $scope, array $files, string $name): ?string
    {
        $schemas = array_filter($scope->files('other'), static fn(File $file): bool => basename($file->path) === 'ext_tables.sql' && $file->placeOf($name) !== $file->name);
        $file = $files === [] ? reset($schemas) : $scope->file(end($files));

        return $file !== false && $scope->covers($file->name) ? $file->placeOf($name) : null;
    }
}
