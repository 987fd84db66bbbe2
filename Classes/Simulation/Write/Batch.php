<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Backend\Utility\BackendUtility;

/**
 * A data map and a command map, checked for all that DataHandler would pass over in silence.
 *
 * @internal
 */
#[Exclude]
final class Batch
{
    public const MOST_RECORDS = 200;
    private const COMMANDS = ['move', 'copy', 'delete', 'undelete', 'localize', 'copyToLanguage', 'inlineLocalizeSynchronize'];

    /** @var list<string> */
    public array $problems = [];

    /** The first page that it touches. */
    public int $pageId = 0;

    /** @var array<string, string> the table of each NEW id */
    public array $new = [];

    /** @var array<string, array<string, mixed>> empty for a record that is absent */
    private array $stored = [];

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     */
    public function __construct(public array $data, public readonly array $commands, Values $values)
    {
        $count = array_sum(array_map(static fn(mixed $records): int => count((array) $records), [...array_values($data), ...array_values($commands)]));
        if ($count === 0 || $count > self::MOST_RECORDS) {
            throw new Failure('Give data or commands, for 1 to ' . self::MOST_RECORDS . ' records.');
        }
        // DataHandler takes the pages first.
        $records = [...$this->records(array_intersect_key($data, ['pages' => 0]) + $data, '{field: value}')];
        foreach ($records as [$table, $id, $fields]) {
            is_int($id) ? $this->checkExisting($table, $id, $fields) : $this->checkNew($table, $id, $fields);
        }
        foreach ($this->problems === [] ? $records : [] as [$table, $id, $fields]) {
            $row = is_int($id) ? (array) $this->existing($table, $id) : [];
            $pageId = $this->pageOf($table, $id);
            foreach (array_diff_key($fields, ['pid' => 0]) as $field => $value) {
                $this->data[$table][$id][$field] = Values::normal($table, (string) $field, $value);
                $this->note("$table:$id:$field", $values->problem($table, (string) $field, $fields, $row, $pageId, $this));
            }
        }
        foreach ($this->records($commands, '{command: value}') as [$table, $id, $list]) {
            $this->checkCommands($table, $id, $list);
        }
    }

    /**
     * @param array<mixed> $map
     * @return iterable<array{string, int|string, array<mixed>}>
     */
    private function records(array $map, string $shape): iterable
    {
        foreach ($map as $table => $records) {
            $problem = match (true) {
                !isset($GLOBALS['TCA'][$table]) => Nearest::suggest((string) $table, array_filter(array_map(strval(...), array_keys($GLOBALS['TCA'])), Rights::mayList(...)), 'The TCA has no such table.'),
                (bool) ($GLOBALS['TCA'][$table]['ctrl']['readOnly'] ?? false) => 'The table is read-only.',
                !$GLOBALS['BE_USER']->check('tables_modify', $table) => 'This user may not modify the table.',
                !is_array($records) || array_filter($records, static fn(mixed $each): bool => !is_array($each) || array_is_list($each)) !== [] => "The shape is {table: {uid: $shape}}.",
                default => null,
            };
            $this->note((string) $table, $problem);
            foreach ($problem === null ? $records : [] as $id => $content) {
                yield [(string) $table, $id, $content];
            }
        }
    }

    /** @param array<mixed> $fields */
    private function checkExisting(string $table, int $uid, array $fields): void
    {
        $row = $this->existing($table, $uid);
        $this->note("$table:$uid", match (true) {
            $row === null => 'There is no such record.',
            isset($fields['pid']) && $fields['pid'] != $row['pid'] => 'The pid changes only by the command "move".',
            isset($this->commands[$table][$uid]['delete']) => 'It is also to be deleted, so the change would be dropped.',
            default => null,
        });
    }

    /** @param array<mixed> $fields */
    private function checkNew(string $table, string $id, array $fields): void
    {
        $this->note("$table:$id", match (true) {
            preg_match('/^NEW[a-zA-Z0-9]{0,60}$/D', $id) !== 1 => 'A new id is NEW with letters and digits. An underscore would lose its relations.',
            isset($this->new[$id]) => 'This id is used twice.',
            default => $this->target($table, $fields['pid'] ?? null),
        });
        $this->new[$id] = $table;
        foreach (array_diff_key(Values::required($table, $fields), $fields) as $field => $column) {
            $this->note("$table:$id:$field", 'It is required.');
        }
    }

    /** @param array<mixed> $list */
    private function checkCommands(string $table, int|string $uid, array $list): void
    {
        foreach ($list as $command => $value) {
            $this->note("$table:$uid", match (true) {
                !in_array($command, self::COMMANDS, true) => "There is no command \"$command\". There are: " . implode(', ', self::COMMANDS) . '.',
                !is_int($uid) || $this->existing($table, $uid, $command === 'undelete') === null => 'There is no such record. Commands take uids, not NEW ids.',
                $command === 'move' || $command === 'copy' => is_numeric($value) ? $this->target($table, $value) : "$command takes a page's uid, or the negative uid of the record to follow.",
                $command === 'inlineLocalizeSynchronize' => is_array($value) ? null : "$command takes an object.",
                default => is_scalar($value) && (int) $value > 0 ? null : "$command takes " . (str_ends_with($command, 'delete') ? '1.' : 'the id of a language.'),
            });
        }
    }

    /** A page's id, or the negative id of the record to follow. */
    private function target(string $table, mixed $pid): ?string
    {
        if (!is_scalar($pid) || preg_match('/^(-?)(\d+|NEW\w*)$/D', (string) $pid, $parts) !== 1) {
            return "It needs a pid: a page's id, or the negative id of the record to follow.";
        }
        $of = $parts[1] === '' ? 'pages' : $table;
        $exists = $parts[2] === '0' || (is_numeric($parts[2]) ? $this->existing($of, (int) $parts[2]) !== null : ($this->new[$parts[2]] ?? null) === $of);

        return $exists ? null : "There is no record $of:$parts[2]." . (is_numeric($parts[2]) ? '' : ' A new one has to come earlier.');
    }

    /** The page whose TSconfig applies. For what goes on a new page, that is the nearest stored one. */
    private function pageOf(string $table, int|string $id): int
    {
        if (is_numeric($id)) {
            return $this->existing($table, (int) $id)[$table === 'pages' ? 'uid' : 'pid'] ?? 0;
        }
        $pid = (string) $this->data[$table][$id]['pid'];

        return $this->pageOf($pid[0] === '-' ? $table : 'pages', ltrim($pid, '-'));
    }

    /** @return array<string, mixed>|null */
    private function existing(string $table, int $uid, bool $orDeleted = false): ?array
    {
        $key = "$table:$uid:$orDeleted";
        if (!isset($this->stored[$key])) {
            $row = Rights::record($table, $uid, $orDeleted);
            BackendUtility::workspaceOL($table, $row);
            $this->stored[$key] = $row ?: [];
        }
        $row = $this->stored[$key] ?: null;
        $this->pageId = $this->pageId ?: $row[$table === 'pages' ? 'uid' : 'pid'] ?? 0;

        return $row;
    }

    private function note(string $place, ?string $problem): void
    {
        array_push($this->problems, ...$problem === null ? [] : [Core::shorten($place, 200) . ": $problem"]);
    }
}
