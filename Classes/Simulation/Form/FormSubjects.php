<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Failure;

/**
 * Finds the record that a caller asks about. What the caller may not see is as absent as what does not exist.
 *
 * @internal
 */
final readonly class FormSubjects
{
    public function __construct(private Sites $sites) {}

    /**
     * @param int|null $uid null for a new record
     * @throws Miss
     */
    public function find(string $table, ?int $uid, ?int $pageId, ?string $type): FormSubject
    {
        $visible = array_filter($GLOBALS['TCA'], Rights::mayList(...), ARRAY_FILTER_USE_KEY);
        $table = Miss::unlessKey($table, $visible, 'table');
        if ($uid === null) {
            return $this->newRecord($table, $pageId ?? $this->sites->defaultPageId(), $type);
        }
        $row = Rights::record($table, $uid) ?? throw new Miss("There is no record $table:$uid.");
        if ($type !== null || $pageId !== null) {
            throw new Failure('Give either uid, or pageId and type for a new record.');
        }

        return new FormSubject($table, $row, $row[$table === 'pages' ? 'uid' : 'pid'], null);
    }

    private function newRecord(string $table, int $pageId, ?string $type): FormSubject
    {
        if ($pageId > 0) {
            $this->sites->existingPage($pageId);
        }
        if ($type !== null) {
            $type = Miss::unlessKey($type, $GLOBALS['TCA'][$table]['types'] ?? [], "type of $table");
        }

        return new FormSubject($table, [], $pageId, $type);
    }
}
