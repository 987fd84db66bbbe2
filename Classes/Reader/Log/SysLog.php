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

    public function __construct(private Connections $connections) {}

    /**
     * @return list<array{time: int, level: string, component: string, request: string, body: string, position: int}> newest first
     */
    public function entries(string $leastLevel, ?int $beforeUid): array
    {
        $rank = (int) array_search($leastLevel, LogReader::LEVELS, true);
        $query = $this->connections->forTable('sys_log')->createQueryBuilder();
        $query->select('uid', 'tstamp', 'time_micro', 'level', 'error', 'channel', 'component', 'request_id', 'details', 'log_data', 'message', 'data')
            ->from('sys_log')->orderBy('uid', 'DESC')->setMaxResults(self::BATCH)->getRestrictions()->removeAll();
        if ($beforeUid !== null) {
            $query->andWhere($query->expr()->lt('uid', $beforeUid));
        }
        if ($rank < 6) {
            $levels = [...array_slice(LogReader::LEVELS, 0, $rank + 1), ...array_map(strval(...), range(0, $rank))];
            $query->andWhere($query->expr()->or($query->expr()->in('level', array_map($query->quote(...), $levels)), $query->expr()->gt('error', 0)));
        }
        return array_map($this->entry(...), $query->executeQuery()->fetchAllAssociative());
    }

    public function countBefore(int $uid): int
    {
        $connection = $this->connections->forTable('sys_log');
        return (int) $connection->fetchOne('SELECT COUNT(*) FROM sys_log WHERE uid < ?', [$uid]);
    }

    /**
     * @param array<string, mixed> $row
     * @return array{time: int, level: string, component: string, request: string, body: string, position: int}
     */
    private function entry(array $row): array
    {
        $isDetails = (string) $row['details'] !== '';
        $raw = ltrim((string) ($isDetails ? $row['log_data'] : $row['data']), '- ');
        $data = json_decode($raw, true, 32) ?? @unserialize($raw, ['allowed_classes' => false]);
        $data = is_array($data) ? Core::call('mask', Tree::plain($data)) : [];
        $level = LogReader::LEVELS[$row['level']] ?? (in_array($row['level'], LogReader::LEVELS, true) ? $row['level'] : 'info');
        return [
            'time' => (int) $row['tstamp'] ?: (int) $row['time_micro'],
            // DataHandler's errors are marked in another column, where 4 is a warning.
            'level' => $level === 'info' && $row['error'] > 0 ? ((int) $row['error'] === 4 ? 'warning' : 'error') : $level,
            'component' => (string) ($row['component'] ?: $row['channel']),
            'request' => (string) $row['request_id'],
            'body' => ($isDetails ? Placeholders::fillDetails($row['details'], $data) : Placeholders::fill((string) $row['message'], $data))
                . (array_is_list($data) ? '' : ' - ' . Core::encode($data)),
            'position' => (int) $row['uid'],
        ];
    }
}
