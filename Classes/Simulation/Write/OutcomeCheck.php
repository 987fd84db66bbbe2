<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Secret;
use DevMcp\Bridge\DataHandling\DataHandlerRun;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\StoredValue;
use DevMcp\Runtime\Failure;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Versioning\VersionState;

/**
 * Reads back what DataHandler has written. What no rule of ours knows shows here: a value went in, and none came out.
 *
 * @internal
 */
#[Exclude]
final class OutcomeCheck
{
    /** The types whose value is stored in the column itself. */
    private const PLAIN_TYPES = [
        'input', 'text', 'email', 'link', 'color', 'datetime', 'slug', 'uuid', 'password', 'radio',
    ];

    private readonly Problems $problems;

    /** @var list<CreatedRecord> */
    private array $created = [];

    /** @var list<StoredRecord> */
    private array $stored = [];

    public function __construct(private readonly DataHandlerRun $handled, private readonly DataStructures $structures)
    {
        $this->problems = new Problems();
    }

    /** @throws Failure if anything was dropped */
    public function run(Batch $batch): Outcome
    {
        foreach ($batch->data as $table => $records) {
            foreach ($records as $id => $fields) {
                $this->readFields(new Entry((string) $table, $id, $fields));
            }
        }
        foreach ($batch->commands as $table => $records) {
            foreach ($records as $uid => $commands) {
                $this->readCommands(new Entry((string) $table, $uid, $commands), (int) $uid);
            }
        }
        $this->problems->refuseIfAny();

        return new Outcome($GLOBALS['BE_USER']->workspace, $this->created, $this->stored);
    }

    private function readFields(Entry $entry): void
    {
        $uid = $entry->id;
        $wanted = $entry->content;
        if (is_string($uid)) {
            $uid = $this->handled->uidOf($uid);
            $this->created[] = new CreatedRecord($entry->table, (string) $entry->id, $uid);
            // DataHandler makes up the slug of a new record.
            $wanted += ['slug' => null];
        }
        $row = BackendUtility::getRecordWSOL($entry->table, $uid);
        if ($row === null) {
            $this->problems->note($entry->name(), 'DataHandler or a hook has dropped the record.');

            return;
        }
        foreach ($entry->content as $field => $value) {
            if (self::isDropped($entry->table, (string) $field, $value, $row)) {
                $this->problems->note($entry->name($field), 'DataHandler has dropped the value as invalid.');
            }
        }
        $values = [];
        foreach (array_keys(array_intersect_key($row, $wanted)) as $field) {
            $values[$field] = $this->shownValue($entry->table, $field, $row, $wanted[$field]);
        }
        $this->stored[] = new StoredRecord($entry->table, $uid, $values);
    }

    private function readCommands(Entry $entry, int $uid): void
    {
        $row = BackendUtility::getRecordWSOL($entry->table, $uid);
        $isGone = $row === null || ($row['t3ver_state'] ?? 0) === VersionState::DELETE_PLACEHOLDER->value;
        $isToGo = isset($entry->content[Command::Delete->value]);
        if (self::createsRecord($entry)) {
            $copy = $this->handled->copyOf($entry->table, $uid);
            $isDone = $copy !== null && ($isGone || !$isToGo);
            $this->created[] = new CreatedRecord($entry->table, (string) $uid, (int) $copy);
        } else {
            $isDone = $isGone === $isToGo;
            $values = $isGone ? ['deleted' => true] : ['pid' => $row['pid']];
            $this->stored[] = new StoredRecord($entry->table, $uid, $values);
        }
        if (!$isDone) {
            $this->problems->note($entry->name(), 'DataHandler has not carried out the command.');
        }
    }

    private static function createsRecord(Entry $entry): bool
    {
        foreach (array_keys($entry->content) as $name) {
            if (Command::from($name)->createsRecord()) {
                return true;
            }
        }

        return false;
    }

    /** @param array<string, mixed> $row */
    private static function isDropped(string $table, string $field, mixed $given, array $row): bool
    {
        if (!in_array(self::typeOf($table, $field), self::PLAIN_TYPES, true)) {
            return false;
        }
        $wasEmpty = in_array(trim((string) $given), ['', '0'], true);

        return !$wasEmpty && !(bool) $row[$field];
    }

    /** @param array<string, mixed> $row */
    private function shownValue(string $table, string $field, array $row, mixed $given): mixed
    {
        if (self::typeOf($table, $field) !== 'flex') {
            return Secret::short($field, $row[$field], 200);
        }
        $structure = $this->structures->of($table, $field, $row);
        $values = [];
        foreach (StoredValue::allInXml((string) $row[$field]) as $value) {
            // The values that were not given may be hidden from this user.
            $wasGiven = isset($given['data'][$value->sheet]['lDEF'][$value->outermostField()]);
            if ($wasGiven && $structure->fieldOf($value) !== null) {
                $values[$value->path] = $value->masked();
            }
        }

        return Secret::short('values', $values, 1000);
    }

    private static function typeOf(string $table, string $field): mixed
    {
        return $GLOBALS['TCA'][$table]['columns'][$field]['config']['type'] ?? null;
    }
}
