<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

/**
 * @internal
 */
final readonly class PostgresqlSession implements Session
{
    public function __construct(private \PDO $pdo) {}

    public function begin(bool $readOnly, int $seconds): void
    {
        $this->pdo->exec(sprintf('SET statement_timeout = %d; %s', $seconds * 1000, $readOnly ? 'BEGIN READ ONLY' : ''));
        if ((int) $this->pdo->getAttribute(\PDO::ATTR_SERVER_VERSION) >= 14) {
            // Lets a cancelled call end in the database too.
            $this->pdo->exec('SET client_connection_check_interval = 500');
        }
    }

    public function run(string $statement, bool $isQuery): Cursor
    {
        if (!$isQuery) {
            // Emulated, PDO sends a statement that has no parameters as it is.
            $prepared = $this->pdo->prepare($statement, [\PDO::ATTR_EMULATE_PREPARES => true]);
            $prepared->execute();
            return Cursor::ofPdo($prepared);
        }
        // The driver would load a whole result, beyond the reach of memory_limit.
        $this->pdo->exec(($this->pdo->inTransaction() ? '' : 'BEGIN; ') . "DECLARE devmcp NO SCROLL CURSOR FOR $statement");
        $first = $this->fetch(10);
        $rows = function () use ($first): \Generator {
            for ($batch = $first; $batch->affected > 0; $batch = $this->fetch(100)) {
                foreach ($batch->rows as $row) {
                    yield $row;
                }
            }
        };
        return new Cursor($first->columns, $rows());
    }

    public function end(bool $commit): void
    {
        if ($this->pdo->inTransaction()) {
            $this->pdo->exec($commit ? 'COMMIT' : 'ROLLBACK');
        }
        $this->pdo->exec('RESET statement_timeout');
    }

    private function fetch(int $rows): Cursor
    {
        return Cursor::ofPdo($this->pdo->query("FETCH $rows FROM devmcp") ?: throw new \PDOException('PostgreSQL did not return rows.'));
    }
}
