<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Database\RelationHandler;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What the edit form knows of a field and DataHandler does not, or passes over in silence.
 *
 * @internal
 */
#[Exclude]
final class FormRules
{
    /** @var array<string, list<mixed>> by table: the fields by which its records point to a parent */
    private static array $parentPointers = [];

    /** @var array<mixed> what TCEFORM says of the field */
    private readonly array $tsConfig;

    /** @param array<string, mixed> $column with the overrides of the record's type */
    public function __construct(
        private readonly Change $change,
        private readonly string $field,
        private readonly array $column,
    ) {
        $options = BackendUtility::getPagesTSconfig($change->pageId)['TCEFORM.']["$change->table."]["$field."] ?? [];
        $this->tsConfig = array_replace_recursive($options, $options['types.']["{$change->type()}."] ?? []);
    }

    /** @return array<string, mixed> with the items that TSconfig adds */
    public function config(): array
    {
        $config = $this->column['config'];
        foreach ($this->tsConfig['addItems.'] ?? [] as $value => $label) {
            if (is_scalar($label)) {
                $config['items'][] = ['value' => $value];
            }
        }

        return $config;
    }

    /** Whether an editor's form leaves the field out, or shows it read-only. */
    public function isLocked(): bool
    {
        $isDisabled = (bool) ($this->tsConfig['disabled'] ?? false);
        $isReadOnly = (bool) ($this->tsConfig['config.']['readOnly'] ?? $this->column['config']['readOnly'] ?? false);

        return $isDisabled || $isReadOnly || ($this->column['displayCond'] ?? null) === 'HIDE_FOR_NON_ADMINS';
    }

    /** Whether TSconfig takes any of the chosen items out of the form. */
    public function withholds(string $value): bool
    {
        $chosen = self::listIn($value);
        if (array_intersect($chosen, self::listIn($this->tsConfig['removeItems'] ?? '')) !== []) {
            return true;
        }
        if (!isset($this->tsConfig['keepItems'])) {
            return false;
        }
        $added = array_keys($this->tsConfig['addItems.'] ?? []);

        return array_diff($chosen, self::listIn($this->tsConfig['keepItems']), $added) !== [];
    }

    /** Such a field would attach a child to any record, wherever that is. */
    public function pointsToParent(): bool
    {
        $table = $this->change->table;
        self::$parentPointers[$table] ??= self::findParentPointers($table);
        $type = $GLOBALS['TCA'][$table]['columns'][$this->field]['config']['type'];
        $isChosenInForm = in_array($type, ['select', 'group'], true);

        return !$isChosenInForm && in_array($this->field, self::$parentPointers[$table], true);
    }

    /** DataHandler overwrites the value of a translation that follows its original. */
    public function problemWithTranslation(): ?string
    {
        if (!$this->isTranslation()) {
            return null;
        }
        if (($this->column['l10n_mode'] ?? null) === 'exclude') {
            return 'A translation takes this field from its original. Write it there.';
        }
        $isSynchronized = (bool) ($this->column['config']['behaviour']['allowLanguageSynchronization'] ?? false);
        $state = $this->stateIn($this->change->fields) ?? $this->stateIn($this->change->stored);
        if ($isSynchronized && $state !== 'custom') {
            return "This translation follows its original here. Add \"l10n_state\": {\"$this->field\": \"custom\"}.";
        }

        return null;
    }

    /**
     * A child that the list leaves out keeps its pointer, and so stays on the page.
     *
     * @param array<mixed> $commands
     */
    public function problemWithChildren(string $value, array $commands): ?string
    {
        $config = $this->column['config'];
        $hasChildren = in_array($config['type'], ['inline', 'file'], true)
            && isset($config['foreign_field'])
            && !isset($config['MM']);
        if (!$hasChildren || $this->change->stored === []) {
            return null;
        }
        $table = $config['foreign_table'];
        $mentioned = explode(',', $value);
        foreach ((array) ($commands[$table] ?? []) as $uid => $list) {
            if (is_array($list) && isset($list['delete'])) {
                $mentioned[] = $uid;
            }
        }
        $left = array_diff(self::liveUids($table, $this->storedChildren()), self::liveUids($table, $mentioned));
        if ($left === []) {
            return null;
        }

        return "$table " . implode(', ', $left) . ' would stay attached. List it, or give it the command "delete".';
    }

    private function isTranslation(): bool
    {
        $control = $GLOBALS['TCA'][$this->change->table]['ctrl'];
        $row = $this->change->row();

        return (int) ($row[$control['languageField'] ?? ''] ?? 0) > 0
            && (int) ($row[$control['transOrigPointerField'] ?? ''] ?? 0) > 0;
    }

    /** @param array<mixed> $row whose l10n_state is an array if it was given, and JSON if it is stored */
    private function stateIn(array $row): mixed
    {
        $states = $row['l10n_state'] ?? null;
        if (is_string($states)) {
            $states = json_decode($states, true);
        }

        return $states[$this->field] ?? null;
    }

    /** @return list<int|string> */
    private function storedChildren(): array
    {
        $config = $this->column['config'];
        $uid = (int) ($this->change->stored['_ORIG_uid'] ?? $this->change->stored['uid']);
        $relations = GeneralUtility::makeInstance(RelationHandler::class);
        $relations->start('', $config['foreign_table'], '', $uid, $this->change->table, $config);

        return array_column($relations->itemArray, 'id');
    }

    /**
     * @param list<int|string> $ids each with or without the table before it, and perhaps of a workspace version
     * @return list<int>
     */
    private static function liveUids(string $table, array $ids): array
    {
        $uids = [];
        foreach ($ids as $id) {
            $uid = (int) str_replace("{$table}_", '', (string) $id);
            $original = BackendUtility::getRecord($table, $uid)['t3ver_oid'] ?? 0;
            $uids[] = $original ?: $uid;
        }

        return $uids;
    }

    /** @return list<mixed> */
    private static function findParentPointers(string $table): array
    {
        $pointers = [];
        foreach ($GLOBALS['TCA'] as $parent) {
            foreach (array_column($parent['columns'] ?? [], 'config') as $config) {
                if (($config['foreign_table'] ?? null) === $table) {
                    $pointers[] = $config['foreign_field'] ?? null;
                    $pointers[] = $config['foreign_table_field'] ?? null;
                }
            }
        }

        return $pointers;
    }

    /** @return list<string> */
    private static function listIn(string $text): array
    {
        return GeneralUtility::trimExplode(',', $text, true);
    }
}
