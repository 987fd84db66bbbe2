<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

use DevMcp\Answer\Arguments;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Flag;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Database\Connection;

/**
 * Runs the user's SQL behind both guards, on the connection that its tables are mapped to.
 *
 * @internal
 * @phpstan-type Inspection array{refusal: ?string, isQuery: bool, isBatch: bool, tables: list<string>, secretAliases: list<string>}
 */
final readonly class QueryRunner
{
    private const SECONDS = 15;

    public function __construct(private Connections $connections, private Installation $installation) {}

    public static function stoppedAfter(int $seconds): string
    {
        return "The query was stopped after $seconds s. Narrow it down, and give a recursive CTE an end.";
    }

    /**
     * @return array<string, mixed>
     */
    public function run(string $query, Arguments $arguments): array
    {
        [$connection, $inspection] = $this->route($query);
        $mayWrite = Flag::AllowWrite->isOn();
        if ($inspection['refusal'] !== null && !$mayWrite) {
            throw new Failure("Refused, because {$inspection['refusal']}. Send one statement that only reads, or start the server with DEV_MCP_ALLOW_WRITE=1.");
        }
        if ($inspection['isBatch']) {
            throw new Failure('Nothing was run: send one statement in each call.');
        }
        $onlyReads = $inspection['refusal'] === null;
        // The database must give up before the call does.
        $seconds = max(1, min(self::SECONDS, $this->installation->timeout - 1));
        $session = $this->session($connection);
        $session->begin(!$mayWrite, $seconds);
        try {
            $cursor = $session->run($query, $onlyReads && $inspection['isQuery']);
            return $cursor->columns === []
                ? ['affectedRows' => $cursor->affected]
                : (new Excerpt($cursor, $inspection['secretAliases'], $arguments))->take($onlyReads);
        } catch (\PDOException|\mysqli_sql_exception $error) {
            $timedOut = preg_match('/statement timeout|max_statement_time|maximum statement execution time/', $error->getMessage()) === 1;
            throw new Failure($timedOut ? self::stoppedAfter($seconds) : 'The database says: ' . str_replace('DECLARE devmcp NO SCROLL CURSOR FOR ', '', $error->getMessage()));
        } finally {
            $session->end($mayWrite);
        }
    }

    /**
     * @return array{Connection, Inspection}
     */
    private function route(string $query): array
    {
        $name = $this->connections->nameFor('');
        $mapping = array_change_key_case($GLOBALS['TYPO3_CONF_VARS']['DB']['TableMapping'] ?? []);
        // Any dialect may be the query's, and another one may fail to parse it.
        foreach ($mapping === [] ? [] : Dialect::cases() as $dialect) {
            $inspection = Core::call('sql.inspect', [$query, $dialect]);
            $mapped = array_unique(array_filter(array_intersect_key($mapping, array_change_key_case(array_flip($inspection['tables'])))));
            $others = $inspection['isQuery'] ? array_intersect(array_diff($inspection['tables'], array_keys($mapping)), array_keys($GLOBALS['TCA'])) : [];
            if (count($mapped) > 1 || ($others !== [] && array_diff($mapped, [$this->connections->nameFor('')]) !== [])) {
                throw new Failure('These tables lie in different database connections (see DB/TableMapping). Query each by itself.');
            }
            $name = reset($mapped) ?: $this->connections->nameFor('');
            if ($inspection['refusal'] === null) {
                break;
            }
        }
        $connection = $this->connections->open($name);
        return [$connection, Core::call('sql.inspect', [$query, Dialect::of($connection)])];
    }

    private function session(Connection $connection): Session
    {
        $native = $connection->getNativeConnection();
        return match (true) {
            $native instanceof \PDO && Dialect::of($connection) === Dialect::Sqlite => new SqliteSession($native),
            $native instanceof \PDO && Dialect::of($connection) === Dialect::Postgresql => new PostgresqlSession($native),
            $native instanceof \PDO, $native instanceof \mysqli => new MysqlSession($connection, $native),
            default => throw new Failure('This database driver is not supported. TYPO3 supports mysqli, pdo_mysql, pdo_pgsql and pdo_sqlite.'),
        };
    }
}
