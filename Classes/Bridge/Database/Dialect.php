<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

use Doctrine\DBAL\Platforms\PostgreSQLPlatform;
use Doctrine\DBAL\Platforms\SQLitePlatform;
use TYPO3\CMS\Core\Database\Connection;

/**
 * @internal
 */
enum Dialect: string
{
    case Sqlite = 'sqlite';
    case Mysql = 'mysql';
    case Postgresql = 'postgresql';

    public static function of(Connection $connection): self
    {
        return match (true) {
            $connection->getDatabasePlatform() instanceof SQLitePlatform => self::Sqlite,
            $connection->getDatabasePlatform() instanceof PostgreSQLPlatform => self::Postgresql,
            default => self::Mysql,
        };
    }

    /** Null for a driver that TYPO3 does not support. */
    public static function ofNative(mixed $native): ?self
    {
        if (!$native instanceof \PDO) {
            return $native instanceof \mysqli ? self::Mysql : null;
        }

        return match ($native->getAttribute(\PDO::ATTR_DRIVER_NAME)) {
            'sqlite' => self::Sqlite,
            'mysql' => self::Mysql,
            'pgsql' => self::Postgresql,
            default => null,
        };
    }
}
