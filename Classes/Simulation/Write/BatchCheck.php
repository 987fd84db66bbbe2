<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Runtime\Failure;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Checks a data map and a command map for all that DataHandler would pass over in silence.
 *
 * @internal
 */
#[Exclude]
final readonly class BatchCheck
{
    private const MOST_RECORDS = 200;

    private Problems $problems;
    private KnownRecords $records;

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     */
    public function __construct(private array $data, private array $commands, private ValueCheck $values)
    {
        $this->problems = new Problems();
        $this->records = new KnownRecords();
    }

    /** @throws Failure with every problem */
    public function run(): Batch
    {
        $this->checkSize();
        // DataHandler takes the pages first.
        $pagesFirst = array_intersect_key($this->data, ['pages' => true]) + $this->data;
        $entries = $this->entriesOf($pagesFirst, '{field: value}');
        foreach ($entries as $entry) {
            if (is_int($entry->id)) {
                $this->problems->note($entry->name(), $this->problemWithUpdate($entry, $entry->id));
            } else {
                $this->checkCreation($entry, $entry->id);
            }
        }
        // Values can be judged only when each record has its place.
        $data = $this->problems->isEmpty() ? $this->checkValues($entries) : $this->data;
        foreach ($this->entriesOf($this->commands, '{command: value}') as $entry) {
            foreach ($entry->content as $name => $value) {
                $this->problems->note($entry->name(), $this->problemWithCommand($entry, (string) $name, $value));
            }
        }
        $this->problems->refuseIfAny();

        return new Batch($data, $this->commands, $this->records->firstPageId);
    }

    private function checkSize(): void
    {
        $count = 0;
        foreach ([...array_values($this->data), ...array_values($this->commands)] as $records) {
            $count += count((array) $records);
        }
        $most = self::MOST_RECORDS;
        if ($count === 0) {
            throw new Failure("Give data or commands, for 1 to $most records.");
        }
        if ($count > $most) {
            throw new Failure("This call names $count records, but one call takes at most $most. Split it up.");
        }
    }

    /**
     * @param array<mixed> $map
     * @return list<Entry> those of the tables that have no problem
     */
    private function entriesOf(array $map, string $shape): array
    {
        $entries = [];
        foreach ($map as $table => $records) {
            $problem = self::problemWithTable((string) $table);
            if ($problem === null && !self::holdsOnlyObjects($records)) {
                $problem = "The shape is {table: {uid: $shape}}.";
            }
            if ($problem !== null) {
                $this->problems->note((string) $table, $problem);
                continue;
            }
            foreach ($records as $id => $content) {
                $entries[] = new Entry((string) $table, $id, $content);
            }
        }

        return $entries;
    }

    private static function problemWithTable(string $table): ?string
    {
        if (!isset($GLOBALS['TCA'][$table])) {
            $visible = array_filter(array_map(strval(...), array_keys($GLOBALS['TCA'])), Rights::mayList(...));

            return Nearest::suggest($table, $visible, 'The TCA has no such table.');
        }
        if ((bool) ($GLOBALS['TCA'][$table]['ctrl']['readOnly'] ?? false)) {
            return 'The table is read-only.';
        }
        if (!$GLOBALS['BE_USER']->check('tables_modify', $table)) {
            return 'This user may not modify the table.';
        }

        return null;
    }

    private static function holdsOnlyObjects(mixed $records): bool
    {
        if (!is_array($records)) {
            return false;
        }
        foreach ($records as $content) {
            if (!is_array($content) || array_is_list($content)) {
                return false;
            }
        }

        return true;
    }

    private function problemWithUpdate(Entry $entry, int $uid): ?string
    {
        $row = $this->records->find($entry->table, $uid);
        if ($row === null) {
            return 'There is no such record.';
        }
        // The comparison is loose because JSON may give the pid as a string.
        if (isset($entry->content['pid']) && $entry->content['pid'] != $row['pid']) {
            return 'The pid changes only by the command "move".';
        }
        if (isset($this->commands[$entry->table][$uid]['delete'])) {
            return 'It is also to be deleted, so the change would be dropped.';
        }

        return null;
    }

    private function checkCreation(Entry $entry, string $id): void
    {
        $this->problems->note($entry->name(), $this->problemWithCreation($entry, $id));
        $this->records->addNew($entry->table, $id);
        foreach ($this->values->requiredFields($entry->table, $entry->content) as $field) {
            if (!array_key_exists($field, $entry->content)) {
                $this->problems->note($entry->name($field), 'It is required.');
            }
        }
    }

    private function problemWithCreation(Entry $entry, string $id): ?string
    {
        if (preg_match('/^NEW[a-zA-Z0-9]{0,60}$/D', $id) !== 1) {
            return 'A new id is NEW with letters and digits. An underscore would lose its relations.';
        }
        if ($this->records->tableOfNew($id) !== null) {
            return 'This id is used twice.';
        }

        return $this->records->problemWithTarget($entry->table, $entry->content['pid'] ?? null);
    }

    /**
     * @param list<Entry> $entries
     * @return array<mixed> the data map, with its values as DataHandler wants them
     */
    private function checkValues(array $entries): array
    {
        $data = $this->data;
        foreach ($entries as $entry) {
            $stored = is_int($entry->id) ? $this->records->find($entry->table, $entry->id) : null;
            $pageId = $this->pageOf($entry->table, $entry->id);
            $change = new Change($entry->table, $entry->content, $stored ?? [], $pageId);
            foreach (array_diff(array_map(strval(...), array_keys($entry->content)), ['pid']) as $field) {
                $data[$entry->table][$entry->id][$field] = $change->valueOf($field);
                $problem = $this->values->problemWith($change, $field, $this->records, $this->commands);
                $this->problems->note($entry->name($field), $problem);
            }
        }

        return $data;
    }

    private function problemWithCommand(Entry $entry, string $name, mixed $value): ?string
    {
        $command = Command::tryFrom($name);
        if ($command === null) {
            $known = implode(', ', array_column(Command::cases(), 'value'));

            return "There is no command \"$name\". There are: $known.";
        }
        $orDeleted = $command === Command::Undelete;
        if (!is_int($entry->id) || $this->records->find($entry->table, $entry->id, $orDeleted) === null) {
            return 'There is no such record. Commands take uids, not NEW ids.';
        }
        if (!$command->accepts($value)) {
            return "$name takes {$command->expectedValue()}.";
        }

        return $command->takesTarget() ? $this->records->problemWithTarget($entry->table, $value) : null;
    }

    /** The page whose TSconfig applies. For what goes on a new page, that is the nearest stored one. */
    private function pageOf(string $table, int|string $id): int
    {
        if (is_numeric($id)) {
            return KnownRecords::pageOf($table, $this->records->find($table, (int) $id));
        }
        $pid = (string) $this->data[$table][$id]['pid'];

        return $this->pageOf(str_starts_with($pid, '-') ? $table : 'pages', ltrim($pid, '-'));
    }
}
