<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Database\Connection;
use TYPO3\CMS\Core\Database\ConnectionPool;

/**
 * Finds the connection that the tables of a query are mapped to.
 *
 * @internal
 */
final readonly class QueryRouter
{
    private const DEFAULT = ConnectionPool::DEFAULT_CONNECTION_NAME;

    public function __construct(private Connections $connections) {}

    public function connectionFor(string $query): Connection
    {
        $mapping = array_change_key_case($GLOBALS['TYPO3_CONF_VARS']['DB']['TableMapping'] ?? []);
        if ($mapping === []) {
            return $this->connections->open();
        }
        // Any dialect may be the query's, and another one may fail to parse it.
        foreach (Dialect::cases() as $dialect) {
            $inspection = Inspection::of($query, $dialect);
            $name = self::connectionNamedBy($inspection, $mapping);
            if ($inspection->onlyReads()) {
                break;
            }
        }

        return $this->connections->open($name);
    }

    /** @param array<string, string> $mapping connections by table, in lower case */
    private static function connectionNamedBy(Inspection $inspection, array $mapping): string
    {
        $names = [];
        foreach ($inspection->tables as $table) {
            $mapped = $mapping[strtolower($table)] ?? '';
            if ($mapped !== '') {
                $names[$mapped] = $mapped;
            } elseif ($inspection->isQuery && isset($GLOBALS['TCA'][$table])) {
                // Of other statements the parser may list every word, and a word may only look like a table.
                $names[self::DEFAULT] = self::DEFAULT;
            }
        }
        if (count($names) > 1) {
            throw new Failure(
                'These tables lie in different database connections (see DB/TableMapping). Query each by itself.',
            );
        }

        return array_pop($names) ?? self::DEFAULT;
    }
}
