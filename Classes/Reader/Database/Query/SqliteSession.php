<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Context\Server;

/**
 * @internal
 */
final class SqliteSession implements Session
{
    private const MOST_BYTES = 256 << 20;

    private ?\PDOStatement $statement = null;

    public function __construct(private readonly \PDO $pdo) {}

    public function begin(bool $readOnly, int $seconds): void
    {
        // SQLite works inside this process, out of reach of memory_limit, and PHP cannot interrupt it.
        Server::tell('limit', ['seconds' => $seconds, 'message' => QueryRunner::stoppedAfter($seconds)]);
        $this->pdo->exec('PRAGMA hard_heap_limit = ' . self::MOST_BYTES);
        if ($readOnly) {
            $this->pdo->exec('PRAGMA query_only = ON; BEGIN');
        }
    }

    public function run(string $statement, bool $isQuery): Cursor
    {
        $result = $this->pdo->query($statement);
        if ($result === false) {
            throw new \PDOException('SQLite did not run the statement.');
        }
        $this->statement = $result;

        return Cursor::ofPdo($result);
    }

    public function end(bool $commit): void
    {
        $this->statement?->closeCursor();
        if (!$commit) {
            // After some errors SQLite has rolled back already, and a bare ROLLBACK would fail.
            $this->pdo->exec('SAVEPOINT any_transaction; ROLLBACK; PRAGMA query_only = OFF');
        }
    }
}
