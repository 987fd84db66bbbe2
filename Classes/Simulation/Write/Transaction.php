<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Bridge\Database\Dialect;
use Doctrine\DBAL\Exception as DatabaseException;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Database\Connection;

/**
 * One transaction on each of several connections. Unless it is committed, it leaves no trace in a SQLite file.
 *
 * @internal
 */
#[Exclude]
final readonly class Transaction
{
    /** @param list<Connection> $connections */
    public function __construct(private array $connections, bool $isDryRun)
    {
        foreach ($connections as $connection) {
            if (Dialect::of($connection) === Dialect::Sqlite) {
                self::keepInMemory($connection, $isDryRun);
            }
            $connection->beginTransaction();
        }
    }

    /** A hook that calls exit() skips every catch and finally, but not this. */
    public function __destruct()
    {
        $this->rollBack();
    }

    public function commit(): void
    {
        foreach ($this->connections as $connection) {
            // A hook may have left a transaction of its own open, and one commit would end only that.
            while ($connection->isTransactionActive()) {
                $connection->commit();
            }
        }
    }

    /** Closing alone would not do: a connection stays open for as long as anything holds one of its statements. */
    public function rollBack(): void
    {
        foreach ($this->connections as $connection) {
            try {
                // A hook may have nested transactions of its own.
                while ($connection->isTransactionActive()) {
                    $connection->rollBack();
                }
            } catch (DatabaseException) {
                // The database has ended the transaction by itself, as after a deadlock or on a full disk.
                $connection->close();
            }
        }
    }

    private static function keepInMemory(Connection $connection, bool $isDryRun): void
    {
        // SQLite would write a large transaction into the file early, and a rollback does not restore free pages.
        $connection->executeStatement('PRAGMA cache_spill = OFF');
        // A dry run needs no journal file, which a fatal error would leave behind. Leaving WAL would change the file.
        if ($isDryRun && $connection->fetchOne('PRAGMA journal_mode') !== 'wal') {
            $connection->fetchOne('PRAGMA journal_mode = MEMORY');
        }
    }
}
