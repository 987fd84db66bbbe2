<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use Doctrine\DBAL\DriverManager;
use TYPO3\CMS\Core\Database\Connection;

/**
 * MariaDB and MySQL, through either driver.
 *
 * @internal
 */
final class MysqlSession implements Session
{
    private const BINARY_CHARSET = 63;

    private string $id = '';
    private \mysqli_result|\PDOStatement|null $result = null;
    private ?Cursor $cursor = null;

    public function __construct(private readonly Connection $connection, private readonly \mysqli|\PDO $native) {}

    public function begin(bool $readOnly, int $seconds): void
    {
        $this->id = (string) $this->connection->fetchOne('SELECT CONNECTION_ID()');
        // With NO_BACKSLASH_ESCAPES the database would see strings end elsewhere than our parser does.
        $this->connection->executeStatement(sprintf(
            "SET sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', ''), %s",
            $this->isMariaDb() ? "max_statement_time = $seconds" : 'max_execution_time = ' . $seconds * 1000,
        ));
        if ($readOnly) {
            $this->connection->executeStatement('START TRANSACTION READ ONLY');
        }
    }

    public function run(string $statement, bool $isQuery): Cursor
    {
        if ($this->native instanceof \mysqli) {
            return $this->cursor = $this->runOnMysqli($this->native, $statement);
        }
        $this->native->setAttribute($this->bufferedAttribute(), false);
        $this->result = $this->native->query($statement) ?: throw new \PDOException('The database did not run the statement.');
        return $this->cursor = Cursor::ofPdo($this->result);
    }

    public function end(bool $commit): void
    {
        try {
            // Freeing a result reads it to its end, if it has one.
            if ($this->cursor?->rows->valid() === true) {
                $killer = DriverManager::getConnection($this->connection->getParams());
                $killer->executeStatement('KILL QUERY ' . $this->id);
                $killer->close();
            }
            $this->result instanceof \mysqli_result ? @$this->result->free() : @$this->result?->closeCursor();
        } catch (\Exception) {
            // The driver reports the kill.
        }
        $this->result = $this->cursor = null;
        try {
            $commit || @$this->connection->executeStatement('ROLLBACK');
        } catch (\Exception) {
            // The kill may have hit this statement instead. Closing rolls back too.
        }
        // The next use connects with the site's own session settings.
        $this->connection->close();
    }

    private function runOnMysqli(\mysqli $mysqli, string $statement): Cursor
    {
        $mysqli->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, 1);
        $result = $mysqli->query($statement, MYSQLI_USE_RESULT);
        if (is_bool($result)) {
            return $result ? new Cursor([], new \EmptyIterator(), (int) $mysqli->affected_rows) : throw new \RuntimeException($mysqli->error);
        }
        $this->result = $result;
        $fields = $result->fetch_fields();
        $rows = static function () use ($result, $fields): \Generator {
            $cell = static fn(mixed $cell, object $field): mixed => is_string($cell) ? Cursor::bytes($cell, ((array) $field)['charsetnr'] === self::BINARY_CHARSET) : $cell;
            while (is_array($row = $result->fetch_row())) {
                yield array_map($cell, $row, $fields);
            }
        };
        return new Cursor(array_column($fields, 'name'), $rows());
    }

    private function isMariaDb(): bool
    {
        return stripos($this->connection->getServerVersion(), 'mariadb') !== false;
    }

    private function bufferedAttribute(): int
    {
        return constant(PHP_VERSION_ID >= 80400 ? 'Pdo\Mysql::ATTR_USE_BUFFERED_QUERY' : 'PDO::MYSQL_ATTR_USE_BUFFERED_QUERY');
    }
}
