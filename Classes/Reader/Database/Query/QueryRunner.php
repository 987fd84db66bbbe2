<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Bridge\Database\DatabaseError;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Bridge\Database\LockWait;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Flag;
use TYPO3\CMS\Core\Database\Connection;

/**
 * Runs the user's SQL behind two guards: our parser, and the database's own read-only mode.
 *
 * @internal
 */
final readonly class QueryRunner
{
    private const MOST_SECONDS = 15;

    public function __construct(private QueryRouter $router, private Installation $installation) {}

    public static function stoppedAfter(int $seconds): string
    {
        return "The query was stopped after $seconds s. Narrow it down, and give a recursive CTE an end.";
    }

    /**
     * @template T
     * @param \Closure(Cursor, Inspection): T $read takes what it needs of the result, which is gone afterwards
     * @return T
     */
    public function run(string $query, \Closure $read): mixed
    {
        $connection = $this->router->connectionFor($query);
        $dialect = Dialect::of($connection);
        $inspection = Inspection::of($query, $dialect);
        $mayWrite = Flag::AllowWrite->isOn();
        self::refuseUnlessAllowed($inspection, $mayWrite);

        // The database must give up before the call does.
        $seconds = max(1, min(self::MOST_SECONDS, $this->installation->timeout - 1));
        $session = self::session($connection, $dialect);
        $session->begin(!$mayWrite, $seconds);
        try {
            return $read($session->run($query, $inspection->onlyReads() && $inspection->isQuery), $inspection);
        } catch (\PDOException|\mysqli_sql_exception $error) {
            throw new Failure(match (DatabaseError::of($error, $dialect)) {
                DatabaseError::Locked => LockWait::MESSAGE,
                DatabaseError::TimedOut => self::stoppedAfter($seconds),
                DatabaseError::Other => 'The database says: '
                    . str_replace(PostgresqlSession::DECLARE_CURSOR, '', $error->getMessage()),
            });
        } finally {
            $session->end($mayWrite);
        }
    }

    private static function refuseUnlessAllowed(Inspection $inspection, bool $mayWrite): void
    {
        if (!$inspection->onlyReads() && !$mayWrite) {
            throw new Failure(
                "Refused, because $inspection->refusal. Send one statement that only reads, or start the server"
                    . ' with DEV_MCP_ALLOW_WRITE=1.',
            );
        }
        if ($inspection->isBatch) {
            throw new Failure('Nothing was run: send one statement in each call.');
        }
    }

    private static function session(Connection $connection, Dialect $dialect): Session
    {
        $native = $connection->getNativeConnection();
        if ($native instanceof \mysqli) {
            return new MysqlSession($connection, $native);
        }
        if (!$native instanceof \PDO) {
            throw new Failure(
                'This database driver is not supported. TYPO3 supports mysqli, pdo_mysql, pdo_pgsql and pdo_sqlite.',
            );
        }

        return match ($dialect) {
            Dialect::Sqlite => new SqliteSession($native),
            Dialect::Postgresql => new PostgresqlSession($native),
            Dialect::Mysql => new MysqlSession($connection, $native),
        };
    }
}
