<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Bridge\Access\Rights;
use TYPO3\CMS\Backend\Utility\BackendUtility;

/**
 * The records that a batch can name: stored ones that the user may see, and those that it creates.
 *
 * @internal
 */
final class KnownRecords
{
    /** The page of the first stored record that was asked for. */
    public int $firstPageId = 0;

    /** @var array<string, string> the table of each NEW id */
    private array $new = [];

    /** @var array<string, array<string, mixed>> empty for a record that is absent */
    private array $stored = [];

    public function addNew(string $table, string $id): void
    {
        $this->new[$id] = $table;
    }

    public function tableOfNew(string $id): ?string
    {
        return $this->new[$id] ?? null;
    }

    /** @return array<string, mixed>|null as it is in the user's workspace */
    public function find(string $table, int $uid, bool $orDeleted = false): ?array
    {
        $key = "$table:$uid:$orDeleted";
        if (!isset($this->stored[$key])) {
            $row = Rights::record($table, $uid, $orDeleted);
            BackendUtility::workspaceOL($table, $row);
            $this->stored[$key] = $row ?: [];
        }
        if ($this->stored[$key] === []) {
            return null;
        }
        if ($this->firstPageId === 0) {
            $this->firstPageId = self::pageOf($table, $this->stored[$key]);
        }

        return $this->stored[$key];
    }

    /** @param array<string, mixed>|null $row */
    public static function pageOf(string $table, ?array $row): int
    {
        return $row[$table === 'pages' ? 'uid' : 'pid'] ?? 0;
    }

    /** Why a record of the table cannot go to the pid: a page's id, or the negative id of the record to follow. */
    public function problemWithTarget(string $table, mixed $pid): ?string
    {
        if (!is_scalar($pid) || preg_match('/^(-?)(\d+|NEW\w*)$/D', (string) $pid, $parts) !== 1) {
            return "It needs a pid: a page's id, or the negative id of the record to follow.";
        }
        [, $sign, $id] = $parts;
        $targetTable = $sign === '' ? 'pages' : $table;
        if (is_numeric($id)) {
            $exists = $id === '0' || $this->find($targetTable, (int) $id) !== null;

            return $exists ? null : "There is no record $targetTable:$id.";
        }
        if ($this->tableOfNew($id) !== $targetTable) {
            return "There is no record $targetTable:$id. A new one has to come earlier.";
        }

        return null;
    }
}
