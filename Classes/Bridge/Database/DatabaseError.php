<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use Doctrine\DBAL\Driver\Exception as DriverException;

/**
 * The errors of a database that call for advice of their own. They are told by their codes, since a server may
 * speak any language.
 *
 * @internal
 */
enum DatabaseError
{
    case Locked;
    case TimedOut;
    case Other;

    private const SQLITE_BUSY = 5;
    private const MYSQL_LOCK_WAIT_TIMEOUT = 1205;
    private const POSTGRESQL_LOCK_NOT_AVAILABLE = '55P03';
    private const POSTGRESQL_QUERY_CANCELED = '57014';
    private const MARIADB_STATEMENT_TIMEOUT = 1969;
    private const MYSQL_QUERY_TIMEOUT = 3024;

    public static function of(\PDOException|\mysqli_sql_exception|DriverException $error, Dialect $dialect): self
    {
        $code = $error instanceof \PDOException ? $error->errorInfo[1] ?? null : $error->getCode();
        $state = $error instanceof \PDOException ? $error->errorInfo[0] ?? null : $error->getSqlState();

        // PostgreSQL's drivers give one code for all errors, and only the state differs.
        return match ([$dialect, $dialect === Dialect::Postgresql ? $state : $code]) {
            [Dialect::Sqlite, self::SQLITE_BUSY],
            [Dialect::Mysql, self::MYSQL_LOCK_WAIT_TIMEOUT],
            [Dialect::Postgresql, self::POSTGRESQL_LOCK_NOT_AVAILABLE] => self::Locked,
            [Dialect::Postgresql, self::POSTGRESQL_QUERY_CANCELED],
            [Dialect::Mysql, self::MARIADB_STATEMENT_TIMEOUT],
            [Dialect::Mysql, self::MYSQL_QUERY_TIMEOUT] => self::TimedOut,
            default => self::Other,
        };
    }
}
