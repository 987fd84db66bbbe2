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

    private string $connectionId = '';
    private \mysqli_result|\PDOStatement|null $result = null;
    private ?Cursor $cursor = null;

    public function __construct(private readonly Connection $connection, private readonly \mysqli|\PDO $native) {}

    public function begin(bool $readOnly, int $seconds): void
    {
        $this->connectionId = (string) $this->connection->fetchOne('SELECT CONNECTION_ID()');
        $isMariaDb = stripos($this->connection->getServerVersion(), 'mariadb') !== false;
        $limit = $isMariaDb ? "max_statement_time = $seconds" : 'max_execution_time = ' . $seconds * 1000;
        // With NO_BACKSLASH_ESCAPES the database would see strings end elsewhere than our parser does.
        $this->connection->executeStatement("SET sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', ''), $limit");
        if ($readOnly) {
            $this->connection->executeStatement('START TRANSACTION READ ONLY');
        }
    }

    public function run(string $statement, bool $isQuery): Cursor
    {
        $this->cursor = $this->native instanceof \mysqli
            ? $this->runOnMysqli($this->native, $statement)
            : $this->runOnPdo($this->native, $statement);

        return $this->cursor;
    }

    public function end(bool $commit): void
    {
        try {
            $this->dropResult();
        } catch (\Exception) {
            // The driver reports the kill.
        }
        $this->result = null;
        $this->cursor = null;
        try {
            if (!$commit) {
                @$this->connection->executeStatement('ROLLBACK');
            }
        } catch (\Exception) {
            // The kill may have hit this statement instead. Closing rolls back too.
        }
        // The next use connects with the site's own session settings.
        $this->connection->close();
    }

    private function runOnPdo(\PDO $pdo, string $statement): Cursor
    {
        // PHP 8.5 deprecates the name that was the only one before 8.4.
        $buffered = PHP_VERSION_ID >= 80400
            ? 'Pdo\Mysql::ATTR_USE_BUFFERED_QUERY'
            : 'PDO::MYSQL_ATTR_USE_BUFFERED_QUERY';
        $pdo->setAttribute(constant($buffered), false);
        $result = $pdo->query($statement);
        if ($result === false) {
            throw new \PDOException('The database did not run the statement.');
        }
        $this->result = $result;

        return Cursor::ofPdo($result);
    }

    private function runOnMysqli(\mysqli $mysqli, string $statement): Cursor
    {
        $mysqli->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, 1);
        $result = $mysqli->query($statement, MYSQLI_USE_RESULT);
        if ($result === false) {
            throw new \mysqli_sql_exception($mysqli->error, $mysqli->errno);
        }
        if ($result === true) {
            return new Cursor([], new \EmptyIterator(), (int) $mysqli->affected_rows);
        }
        $this->result = $result;

        return new Cursor(array_column($result->fetch_fields(), 'name'), self::rowsOf($result));
    }

    /** @return \Generator<list<mixed>> */
    private static function rowsOf(\mysqli_result $result): \Generator
    {
        $charsets = array_column($result->fetch_fields(), 'charsetnr');
        for ($row = $result->fetch_row(); is_array($row); $row = $result->fetch_row()) {
            $cells = [];
            foreach ($row as $index => $cell) {
                $cells[] = is_string($cell) ? Cursor::bytes($cell, $charsets[$index] === self::BINARY_CHARSET) : $cell;
            }
            yield $cells;
        }
    }

    private function dropResult(): void
    {
        // Freeing a result reads it to its end, if it has one.
        if ($this->cursor !== null && $this->cursor->rows->valid()) {
            $killer = DriverManager::getConnection($this->connection->getParams());
            $killer->executeStatement("KILL QUERY $this->connectionId");
            $killer->close();
        }
        if ($this->result instanceof \mysqli_result) {
            @$this->result->free();
        } else {
            @$this->result?->closeCursor();
        }
    }
}
