<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

/**
 * @internal
 */
final readonly class PostgresqlSession implements Session
{
    /** It stands before a query, and so also in the messages that quote one. */
    public const DECLARE_CURSOR = 'DECLARE devmcp NO SCROLL CURSOR FOR ';

    private const FIRST_BATCH = 10;
    private const LATER_BATCHES = 100;

    public function __construct(private \PDO $pdo) {}

    public function begin(bool $readOnly, int $seconds): void
    {
        $begin = $readOnly ? 'BEGIN READ ONLY' : '';
        $this->pdo->exec(sprintf('SET statement_timeout = %d; %s', $seconds * 1000, $begin));
    }

    public function run(string $statement, bool $isQuery): Cursor
    {
        if (!$isQuery) {
            // Emulated, PDO sends a statement that has no parameters as it is.
            $prepared = $this->pdo->prepare($statement, [\PDO::ATTR_EMULATE_PREPARES => true]);
            $prepared->execute();

            return Cursor::ofPdo($prepared);
        }
        // Without a cursor, the driver would load the whole result, beyond the reach of memory_limit.
        $begin = $this->pdo->inTransaction() ? '' : 'BEGIN; ';
        $this->pdo->exec($begin . self::DECLARE_CURSOR . $statement);
        $first = $this->fetch(self::FIRST_BATCH);

        return new Cursor($first->columns, $this->rowsFrom($first));
    }

    public function end(bool $commit): void
    {
        if ($this->pdo->inTransaction()) {
            $this->pdo->exec($commit ? 'COMMIT' : 'ROLLBACK');
        }
        $this->pdo->exec('RESET statement_timeout');
    }

    /** @return \Generator<list<mixed>> */
    private function rowsFrom(Cursor $batch): \Generator
    {
        while ($batch->affected > 0) {
            foreach ($batch->rows as $row) {
                yield $row;
            }
            $batch = $this->fetch(self::LATER_BATCHES);
        }
    }

    private function fetch(int $rows): Cursor
    {
        $result = $this->pdo->query("FETCH $rows FROM devmcp");
        if ($result === false) {
            throw new \PDOException('PostgreSQL did not return rows.');
        }

        return Cursor::ofPdo($result);
    }
}
