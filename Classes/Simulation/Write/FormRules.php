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
final readonly class FormRules
{
    /** @param array<mixed> $row the stored record, empty for a new one */
    public function __construct(private string $table, private array $row, private int $pageId, private ?string $type) {}

    /**
     * @param array<string, mixed> $config
     * @return array<string, mixed>
     */
    public function withTsConfig(string $field, array $config): array
    {
        $rules = $this->tsConfig($field);
        $added = array_map(static fn(int|string $value): array => ['value' => $value], array_keys(array_filter($rules['addItems.'] ?? [], is_scalar(...))));

        return ['items' => [...$config['items'] ?? [], ...$added], 'readOnly' => ($rules['disabled'] ?? false) || ($rules['config.']['readOnly'] ?? $config['readOnly'] ?? false)] + $config;
    }

    public function withholds(string $field, string $value): bool
    {
        $rules = $this->tsConfig($field);
        $list = static fn(string $text): array => GeneralUtility::trimExplode(',', $text, true);
        $kept = [...$list($rules['keepItems'] ?? $value), ...array_keys($rules['addItems.'] ?? [])];

        return array_intersect($list($value), $list($rules['removeItems'] ?? '')) !== [] || array_diff($list($value), $kept) !== [];
    }

    /**
     * @param array<string, mixed> $column
     * @param array<mixed> $fields the new values
     */
    public function followsOriginal(string $field, array $column, array $fields): ?string
    {
        $control = $GLOBALS['TCA'][$this->table]['ctrl'];
        $record = $fields + $this->row;
        if ((int) ($record[$control['languageField'] ?? ''] ?? 0) <= 0 || (int) ($record[$control['transOrigPointerField'] ?? ''] ?? 0) <= 0) {
            return null;
        }
        $state = static fn(mixed $states): mixed => (is_string($states) ? json_decode($states, true) : $states)[$field] ?? null;
        $isCustom = ($state($fields['l10n_state'] ?? null) ?? $state($this->row['l10n_state'] ?? null)) === 'custom';

        return match (true) {
            ($column['l10n_mode'] ?? '') === 'exclude' => 'A translation takes this field from its original. Write it there.',
            ($column['config']['behaviour']['allowLanguageSynchronization'] ?? false) && !$isCustom => "This translation follows its original here. Add \"l10n_state\": {\"$field\": \"custom\"}.",
            default => null,
        };
    }

    /**
     * A child that the list leaves out keeps its pointer, and so stays on the page.
     *
     * @param array<string, mixed> $config
     * @param array<mixed> $commands
     */
    public function keptChildren(array $config, string $value, array $commands): ?string
    {
        if ($this->row === [] || !isset($config['foreign_field']) || isset($config['MM']) || !in_array($config['type'], ['inline', 'file'], true)) {
            return null;
        }
        $child = $config['foreign_table'];
        $relations = GeneralUtility::makeInstance(RelationHandler::class);
        $relations->start('', $child, '', (int) ($this->row['_ORIG_uid'] ?? $this->row['uid']), $this->table, $config);
        $live = static fn(int|string $id): int => (BackendUtility::getRecord($child, $uid = (int) str_replace("{$child}_", '', (string) $id))['t3ver_oid'] ?? 0) ?: $uid;
        $deleted = array_keys(array_filter((array) ($commands[$child] ?? []), static fn(mixed $list): bool => is_array($list) && isset($list['delete'])));
        $kept = array_diff(array_map($live, array_column($relations->itemArray, 'id')), array_map($live, [...explode(',', $value), ...$deleted]));

        return $kept === [] ? null : "$child " . implode(', ', $kept) . ' would stay attached. List it, or give it the command "delete".';
    }

    /** Such a field would attach a child to any record, wherever that is. */
    public function pointsToParent(string $field): bool
    {
        static $pointers = [];
        if (!isset($pointers[$this->table])) {
            $configs = array_merge(...array_map(static fn(array $tca): array => array_column($tca['columns'] ?? [], 'config'), array_values($GLOBALS['TCA'])));
            $ofParents = array_filter($configs, fn(array $config): bool => ($config['foreign_table'] ?? '') === $this->table);
            $pointers[$this->table] = [...array_column($ofParents, 'foreign_field'), ...array_column($ofParents, 'foreign_table_field')];
        }

        return in_array($field, $pointers[$this->table], true) && !in_array($GLOBALS['TCA'][$this->table]['columns'][$field]['config']['type'], ['select', 'group'], true);
    }

    /** @return array<mixed> */
    private function tsConfig(string $field): array
    {
        $rules = BackendUtility::getPagesTSconfig($this->pageId)['TCEFORM.']["$this->table."]["$field."] ?? [];

        return array_replace_recursive($rules, $rules['types.']["$this->type."] ?? []);
    }
}
