<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use DevMcp\Context\Installation;

/**
 * How long a query waits for a lock. The databases' own limits are a minute or more, and so longer than a call.
 *
 * @internal
 */
final class LockWait
{
    public const MESSAGE = 'The database is locked by another process, such as an import or an open transaction.'
        . ' Let that finish or end it, and call again.';

    private const MOST_SECONDS = 5;

    public static function seconds(): int
    {
        return max(1, min(self::MOST_SECONDS, intdiv(Installation::current()->timeout, 4)));
    }

    /** @param int $seconds 0 for as short as the database allows */
    public static function statement(Dialect $dialect, int $seconds): string
    {
        return match ($dialect) {
            Dialect::Sqlite => 'PRAGMA busy_timeout = ' . $seconds * 1000,
            Dialect::Mysql => "SET lock_wait_timeout = $seconds, innodb_lock_wait_timeout = $seconds",
            // PostgreSQL takes 0 for no limit.
            Dialect::Postgresql => 'SET lock_timeout = ' . max(1, $seconds * 1000),
        };
    }
}
