<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Answer\Tree;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Log\Placeholders;
use DevMcp\Runtime\Native\Core;

/**
 * The rows of sys_log as log entries. Two writers fill that table, each with columns of its own.
 *
 * @internal
 */
final readonly class SysLog
{
    public const BATCH = 200;

    /** DataHandler marks its errors in a column of their own, where this stands for a warning. */
    private const DATAHANDLER_WARNING = 4;

    public function __construct(private Connections $connections) {}

    /** @return list<SysLogRow> one batch, newest first */
    public function rows(LogLevel $leastLevel, ?int $beforeUid = null): array
    {
        $query = $this->connections->forTable('sys_log')->createQueryBuilder();
        $query->getRestrictions()->removeAll();
        $query->select('uid', 'tstamp', 'time_micro', 'level', 'error', 'channel', 'component', 'request_id')
            ->addSelect('details', 'log_data', 'message', 'data')
            ->from('sys_log')
            ->orderBy('uid', 'DESC')
            ->setMaxResults(self::BATCH);
        if ($beforeUid !== null) {
            $query->andWhere($query->expr()->lt('uid', $beforeUid));
        }
        if ($leastLevel !== LogLevel::Info && $leastLevel !== LogLevel::Debug) {
            $hasLevel = $query->expr()->in('level', array_map($query->quote(...), $leastLevel->storedOrWorse()));
            $query->andWhere($query->expr()->or($hasLevel, $query->expr()->gt('error', 0)));
        }

        return array_map(self::row(...), $query->executeQuery()->fetchAllAssociative());
    }

    public function countBefore(int $uid): int
    {
        $connection = $this->connections->forTable('sys_log');

        return (int) $connection->fetchOne('SELECT COUNT(*) FROM sys_log WHERE uid < ?', [$uid]);
    }

    /** @param array<string, mixed> $record */
    private static function row(array $record): SysLogRow
    {
        return new SysLogRow(
            time: (int) $record['tstamp'] ?: (int) $record['time_micro'],
            level: self::levelOf($record),
            component: (string) ($record['component'] ?: $record['channel']),
            request: (string) $record['request_id'],
            body: self::bodyOf($record),
            position: (int) $record['uid'],
        );
    }

    /** @param array<string, mixed> $record */
    private static function levelOf(array $record): LogLevel
    {
        $level = LogLevel::ofStored($record['level']);
        $error = (int) $record['error'];
        if ($level !== LogLevel::Info || $error <= 0) {
            return $level;
        }

        return $error === self::DATAHANDLER_WARNING ? LogLevel::Warning : LogLevel::Error;
    }

    /** @param array<string, mixed> $record */
    private static function bodyOf(array $record): string
    {
        if ((string) $record['details'] !== '') {
            $data = self::maskedData((string) $record['log_data']);
            $message = Placeholders::fillDetails($record['details'], $data);
        } else {
            $data = self::maskedData((string) $record['data']);
            $message = Placeholders::fill((string) $record['message'], $data);
        }

        return array_is_list($data) ? $message : "$message - " . Core::encode($data);
    }

    /** @return array<mixed> */
    private static function maskedData(string $stored): array
    {
        $stored = ltrim($stored, '- ');
        $data = json_decode($stored, true, 32) ?? @unserialize($stored, ['allowed_classes' => false]);

        return is_array($data) ? Core::call('mask', Tree::plain($data)) : [];
    }
}
