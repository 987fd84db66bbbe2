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
}
