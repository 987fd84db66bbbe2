<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Access\Users;
use DevMcp\Bridge\Boot\PrivateCaches;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Request\BackendRequest;
use DevMcp\Context\Caller;
use DevMcp\Context\Fault;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFields;
use DevMcp\Reader\FlexForm\StoredValues;
use DevMcp\Runtime\Failure;
use DevMcp\Simulation\Render\Outbox;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Cache\Backend\BackendInterface;
use TYPO3\CMS\Core\Database\Connection;
use TYPO3\CMS\Core\DataHandling\DataHandler;
use TYPO3\CMS\Core\Utility\GeneralUtility;
use TYPO3\CMS\Core\Versioning\VersionState;

/**
 * Runs a batch through DataHandler as the current user, all or nothing.
 *
 * @internal
 */
final readonly class Writer
{
    private const PLAIN = ['input', 'text', 'email', 'link', 'color', 'datetime', 'slug', 'uuid', 'password', 'radio'];

    public function __construct(private Values $values, private Connections $connections, private Users $users, private BackendRequest $request, private DataStructures $structures) {}

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     * @return array<string, mixed>
     */
    public function write(array $data, array $commands, bool $isDryRun): array
    {
        $caches = PrivateCaches::defer(static fn(BackendInterface $real): DeferredBackend => new DeferredBackend($real));
        if ($isDryRun) {
            Outbox::install();
        }
        $connections = array_map($this->connections->open(...), $this->connections->namesInUse());
        array_map(static fn(Connection $connection) => $connection->beginTransaction(), $connections);
        try {
            if (Caller::current()->user === null) {
                $this->users->becomeConsole();
            }
            $result = $this->apply(new Batch($data, $commands, $this->values));
        } catch (\Throwable $error) {
            // Closing rolls back, however deep a hook has nested its own transactions.
            $this->connections->closeAll();
            throw new Failure("Nothing was written.\n" . ($error instanceof Failure ? $error->getMessage() : Fault::of($error)->describe()));
        }
        array_map(static fn(Connection $connection) => $isDryRun ? $connection->close() : $connection->commit(), $connections);
        array_map(static fn(DeferredBackend $cache) => $cache->evict(), $isDryRun ? [] : $caches);

        return $result;
    }

    /** @return array<string, mixed> */
    private function apply(Batch $batch): array
    {
        self::refuse($batch->problems);
        $this->request->enter($batch->pageId);
        $handler = GeneralUtility::makeInstance(DataHandler::class);
        $handler->start($batch->data, $batch->commands);
        $handler->process_datamap();
        $handler->process_cmdmap();
        self::refuse(array_values(preg_replace('/^\[[\d.]+\]: /', '', $handler->errorLog)));
        [$created, $stored, $problems] = [[], [], []];
        foreach ($batch->data as $table => $records) {
            foreach ($records as $id => $fields) {
                $uid = is_int($id) ? $id : (int) ($handler->substNEWwithIDs[$id] ?? 0);
                $row = BackendUtility::getRecordWSOL($table, $uid);
                array_push($created, ...is_int($id) ? [] : [['table' => $table, 'from' => $id, 'uid' => $uid]]);
                array_push($problems, ...$row === null ? ["$table:$id: DataHandler or a hook has dropped the record."] : self::dropped($table, $id, $fields, $row));
                $shown = array_intersect_key((array) $row, $fields + (is_int($id) ? [] : ['slug' => '']));
                $stored[] = ['table' => $table, 'uid' => $uid, 'values' => array_combine(array_keys($shown), array_map(fn(string $field): mixed => $this->shown($table, $field, (array) $row, $fields[$field] ?? null), array_keys($shown)))];
            }
        }
        foreach ($batch->commands as $table => $records) {
            foreach ($records as $uid => $list) {
                $copy = $handler->copyMappingArray_merged[$table][$uid] ?? null;
                $row = BackendUtility::getRecordWSOL($table, $uid);
                $isGone = $row === null || ($row['t3ver_state'] ?? 0) === VersionState::DELETE_PLACEHOLDER->value;
                $copies = array_intersect_key($list, ['copy' => 0, 'localize' => 0, 'copyToLanguage' => 0]) !== [];
                array_push($problems, ...($copies && $copy === null) || (isset($list['delete']) ? !$isGone : $isGone && !$copies) ? ["$table:$uid: DataHandler has not carried out the command."] : []);
                array_push($created, ...$copies ? [['table' => $table, 'from' => (string) $uid, 'uid' => (int) $copy]] : []);
                array_push($stored, ...$copies ? [] : [['table' => $table, 'uid' => $uid, 'values' => $isGone ? ['deleted' => true] : ['pid' => $row['pid']]]]);
            }
        }
        self::refuse($problems);

        return ['workspace' => $GLOBALS['BE_USER']->workspace ?: null, 'created' => Table::of($created), 'stored' => Table::of($stored)];
    }

    /**
     * What no rule of ours knows shows in the result: a value went in, and nothing came out.
     *
     * @param array<mixed> $fields
     * @param array<string, mixed> $row
     * @return list<string>
     */
    private static function dropped(string $table, int|string $id, array $fields, array $row): array
    {
        $isLost = static fn(mixed $value, string $field): bool => in_array($GLOBALS['TCA'][$table]['columns'][$field]['config']['type'] ?? '', self::PLAIN, true)
            && !in_array(trim((string) $value), ['', '0'], true) && !(bool) $row[$field];

        return array_map(static fn(string $field): string => "$table:$id:$field: DataHandler has dropped the value as invalid.", array_keys(array_filter($fields, $isLost, ARRAY_FILTER_USE_BOTH)));
    }

    /** @param array<string, mixed> $row */
    private function shown(string $table, string $field, array $row, mixed $given): mixed
    {
        if (($GLOBALS['TCA'][$table]['columns'][$field]['config']['type'] ?? '') !== 'flex') {
            return Secret::short($field, $row[$field], 200);
        }
        $values = StoredValues::of((string) $row[$field], FlexFields::of($this->structures->of($table, $field, $row)['structure']))['values'];
        // The others may be hidden from this user.
        $isGiven = static fn(array $value): bool => isset($given['data'][$value[0]]['lDEF'][explode('/', $value[1])[0]]);

        return Secret::short('values', array_column(array_filter($values->rows, $isGiven), 2, 1), 1000);
    }

    /** @param list<string> $problems */
    private static function refuse(array $problems): void
    {
        if ($problems !== []) {
            throw new Failure(implode("\n", $problems));
        }
    }
}
