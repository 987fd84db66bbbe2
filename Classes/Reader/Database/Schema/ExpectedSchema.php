<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Context\Memo;
use Doctrine\DBAL\Schema\Column;
use Doctrine\DBAL\Schema\Index;
use Doctrine\DBAL\Schema\Table;
use TYPO3\CMS\Core\Database\Schema\ConnectionMigrator;
use TYPO3\CMS\Core\Database\Schema\SchemaMigrator;
use TYPO3\CMS\Core\Database\Schema\SqlReader;

/**
 * What the TCA and the ext_tables.sql files ask of the database, from core's internal schema migration.
 *
 * @internal
 */
final class ExpectedSchema
{
    /** @var array<string, Table>|null */
    private ?array $tables = null;

    public function __construct(
        private readonly SqlReader $reader,
        private readonly SchemaMigrator $migrator,
        private readonly Connections $connections,
        private readonly Memo $memo,
    ) {}

    /**
     * @return array<string, array{columns: list<string>, indexes: array<string, list<string>>}> by table
     */
    public function outline(): array
    {
        return $this->memo->get([self::class], fn(): array => array_map(static fn(Table $table): array => [
            'columns' => array_values(array_map(static fn(Column $column): string => $column->getName(), $table->getColumns())),
            'indexes' => array_map(static fn(Index $index): array => preg_replace('/\(\d+\)$/', '', $index->getUnquotedColumns()), $table->getIndexes()),
        ], $this->tables()));
    }

    /**
     * Core's verdict, since it knows which differences a platform cannot help.
     *
     * @return array<string, Column> the columns that core would alter, as it wants them
     */
    public function changedColumns(string $table): array
    {
        $connection = $this->connections->forTable($table);
        $expected = clone $this->tables()[$table];
        // An index on a column that is missing makes core's comparison throw.
        foreach (array_keys($expected->getIndexes()) as $index) {
            $index === 'primary' || $expected->dropIndex($index);
        }
        $filter = $connection->getConfiguration()->getSchemaAssetsFilter();
        $connection->getConfiguration()->setSchemaAssetsFilter(static fn(mixed $name): bool => is_string($name) && trim($name, '"`') === $table);
        try {
            $difference = ConnectionMigrator::create($this->connections->nameFor($table), $connection, [$table => $expected])->getSchemaDiff();
        } finally {
            $connection->getConfiguration()->setSchemaAssetsFilter($filter);
        }
        $changed = [];
        foreach ($difference->getAlteredTables() as $altered) {
            foreach ($altered->getChangedColumns() as $change) {
                $changed[$change->getNewColumn()->getName()] = $change->getNewColumn();
            }
        }
        return $changed;
    }

    /**
     * @return array<string, Table>
     */
    private function tables(): array
    {
        return $this->tables ??= (new \ReflectionMethod($this->migrator, 'parseCreateTableStatements'))
            ->invoke($this->migrator, $this->reader->getCreateTableStatementArray($this->reader->getTablesDefinitionString()));
    }
}
