<?php

declare(strict_types=1);

namespace DevMcp\Write;

use DevMcp\Access\Rights;
use DevMcp\Check\Finding;
use DevMcp\FlexForm\DataStructures;
use DevMcp\FlexForm\FlexFields;
use DevMcp\FlexForm\StoredValues;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tca\RecordTypes;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Whether DataHandler would store a value as it is meant.
 *
 * @internal
 */
final readonly class Values
{
    private const RELATIONS = ['select', 'group', 'inline', 'file', 'category'];
    private const FLEX_SHAPE = 'A FlexForm value is {data: {sheet: {lDEF: {field: {vDEF: value}}}}}.';
    private const WITHOUT_TCA = ['l10n_state', 'perms_userid', 'perms_groupid', 'perms_user', 'perms_group', 'perms_everybody'];

    public function __construct(private RecordTypes $types, private DataStructures $structures) {}

    /** JSON has lists and booleans where DataHandler wants text. */
    public static function normal(string $table, string $field, mixed $value): mixed
    {
        $isList = is_array($value) && array_is_list($value) && array_filter($value, is_scalar(...)) === $value;

        return $isList && in_array($GLOBALS['TCA'][$table]['columns'][$field]['config']['type'] ?? '', self::RELATIONS, true) ? implode(',', $value) : (is_bool($value) ? (int) $value : $value);
    }

    /**
     * @param array<mixed> $row
     * @return array<string, mixed> the required fields of the record's type that have no default
     */
    public static function required(string $table, array $row): array
    {
        $tca = $GLOBALS['TCA'][$table];
        $type = $tca['types'][self::typeOf($table, $row) ?? array_key_first($tca['types'] ?? [])] ?? [];
        $forms = ($type['showitem'] ?? '') . ',' . implode(',', array_column(array_intersect_key($tca['palettes'] ?? [], array_flip(array_filter(array_column(RecordTypes::split($type['showitem'] ?? ''), 2)))), 'showitem'));
        $columns = array_intersect_key(array_replace_recursive($tca['columns'], $type['columnsOverrides'] ?? []), array_flip(array_column(RecordTypes::split($forms), 0)));

        return array_filter($columns, static fn(array $column): bool => ($column['config']['required'] ?? false) && !isset($column['config']['default']));
    }

    /**
     * @param array<mixed> $fields the new values
     * @param array<mixed> $stored the record as it is, empty for a new one
     */
    public function problem(string $table, string $field, array $fields, array $stored, int $pageId, Batch $batch): ?string
    {
        [$value, $row] = [self::normal($table, $field, $fields[$field]), $fields + $stored];
        if (!isset($GLOBALS['TCA'][$table]['columns'][$field])) {
            $isSpecial = in_array($field, self::WITHOUT_TCA, true) && ($field === 'l10n_state' || ($table === 'pages' && !Rights::isRestricted()));

            return $isSpecial ? null : Finding::suggest($field, array_keys($GLOBALS['TCA'][$table]['columns']), 'The TCA has no such field.');
        }
        $column = $this->types->column($table, $field, self::typeOf($table, $row));
        $form = new FormRules($table, $stored, $pageId, self::typeOf($table, $row));
        [$config, $user] = [$form->withTsConfig($field, $column['config']), $GLOBALS['BE_USER']];
        $isLocked = $config['readOnly'] || ($column['displayCond'] ?? '') === 'HIDE_FOR_NON_ADMINS';

        return $form->followsOriginal($field, $column, $fields) ?? match (true) {
            !Rights::mayRead($table, $field), Rights::isRestricted() && $isLocked => 'This user may not edit the field.',
            Rights::isRestricted() && $form->pointsToParent($field) => "Leave it out, and list this record in its parent's field.",
            $config['type'] === 'flex' => is_array($value) ? $this->inFlexForm($table, $field, $value, $row, $batch->new) : self::FLEX_SHAPE,
            is_array($value) => $config['type'] === 'json' || $config['type'] === 'user' ? null : 'It takes a text or a number.',
            $config['type'] === 'none' => 'A field of the type "none" stores nothing.',
            $config['type'] === 'language' && !$user->checkLanguageAccess($value) => 'This user may not use that language.',
            Rights::isRestricted() && $form->withholds($field, (string) $value),
            isset($config['authMode']) && !$user->checkAuthMode($table, $field, (string) $value) => "This user may not use the value $value.",
            default => self::inValue($config, (string) $value, $batch->new) ?? $form->keptChildren($config, (string) $value, $batch->commands),
        };
    }

    /**
     * @param array<string, mixed> $config
     * @param array<string, string> $new
     */
    private static function inValue(array $config, string $value, array $new): ?string
    {
        $type = $config['type'] ?? '';
        $items = array_map(strval(...), array_column($config['items'] ?? [], 'value'));
        $parts = in_array($type, self::RELATIONS, true) ? GeneralUtility::trimExplode(',', $value, true) : [$value];
        $tables = GeneralUtility::trimExplode(',', $config['foreign_table'] ?? ($type === 'group' ? $config['allowed'] ?? '' : ''), true);
        $isClosed = in_array($type, ['select', 'radio'], true) && $tables === [] && array_intersect_key($config, array_flip(['itemsProcFunc', 'itemsProcessors', 'fileFolderConfig'])) === [];
        $allChecked = isset($config['itemsProcFunc']) || isset($config['itemsProcessors']) ? PHP_INT_MAX : 2 ** max(1, count($config['items'] ?? [])) - 1;
        $number = is_numeric($value) ? (float) $value : strtotime($value);
        $unknown = $tables === [] ? [] : array_filter(array_diff($parts, $items, ['0']), static fn(string $part): bool => !self::isRecord($part, $tables, $new, $type));

        return match (true) {
            trim($value) === '' => ($config['required'] ?? false) ? 'It is required.' : null,
            $unknown !== [] => 'There is no record ' . Core::shorten(implode(', ', $unknown), 200) . ' in ' . implode(' or ', $tables) . '.',
            $isClosed && array_diff($parts, $items) !== [] => 'It takes one of: ' . Core::shorten(implode(', ', array_diff($items, ['--div--'])), 600),
            in_array($type, self::RELATIONS, true) && count($parts) > (($config['maxitems'] ?? 0) ?: PHP_INT_MAX) => "It takes $config[maxitems] at most.",
            $type === 'input' && mb_strlen($value) > (($config['max'] ?? 0) ?: PHP_INT_MAX) => "It would be cut after $config[max] characters.",
            in_array($type, ['input', 'text'], true) && mb_strlen($value) < ($config['min'] ?? 0) => "It needs $config[min] characters at least.",
            $type === 'number' && !is_numeric($value) => 'It takes a number.',
            $type === 'number' && ($config['format'] ?? '') !== 'decimal' && (float) $value !== floor((float) $value) => 'It takes a whole number.',
            $type === 'check' && (!ctype_digit($value) || $value > $allChecked) => "It takes a number from 0 to $allChecked, one bit for each checkbox.",
            $type === 'datetime' && $value === '0' => null,
            in_array($type, ['number', 'datetime'], true) && $number !== false && ($number < ($config['range']['lower'] ?? $number) || $number > ($config['range']['upper'] ?? $number)) => 'It is outside the range ' . Core::encode($config['range']) . '.',
            default => null,
        };
    }

    /**
     * @param non-empty-list<string> $tables
     * @param array<string, string> $new
     */
    private static function isRecord(string $part, array $tables, array $new, string $type): bool
    {
        if (preg_match('/^(?:(\w+)_)?(\d{1,10}|NEW[a-zA-Z0-9]*)$/D', $part, $id) !== 1) {
            return false;
        }
        $table = $id[1] ?: $tables[0];
        $isAllowed = isset($GLOBALS['TCA'][$table]) && array_intersect([$table, '*'], $tables) !== [];
        // An editor may choose categories and groups from outside the mounts, but learns nothing of pages there.
        $isChoice = in_array($type, ['select', 'category'], true) && !in_array($table, ['pages', 'tt_content'], true);

        return $isAllowed && (is_numeric($id[2]) ? ($isChoice ? BackendUtility::getRecord($table, (int) $id[2]) : Rights::record($table, (int) $id[2])) !== null : ($new[$id[2]] ?? null) === $table);
    }

    /**
     * @param array<mixed> $value
     * @param array<mixed> $row
     * @param array<string, string> $new
     */
    private function inFlexForm(string $table, string $field, array $value, array $row, array $new): ?string
    {
        ['structure' => $structure, 'name' => $key] = $this->structures->of($table, $field, array_diff_key(array_filter($row, is_scalar(...)), ['pid' => 0]));
        $fields = FlexFields::of($structure);
        $count = 0;
        foreach (FlexFields::arrays($value['data'] ?? []) as $sheet => $languages) {
            foreach (StoredValues::flatten($languages['lDEF'] ?? []) as [, $name, $given]) {
                if (Rights::isRestricted() && ($fields[$sheet][$outer = explode('/', $name)[0]]['exclude'] ?? false) && !$GLOBALS['BE_USER']->check('non_exclude_fields', "$table:$field;$key;$sheet;$outer")) {
                    return "$sheet/$name: This user may not edit the field.";
                }
                $problem = isset($fields[$sheet][$name])
                    ? self::inValue((array) ($fields[$sheet][$name]['config'] ?? []), is_array($given) ? implode(',', array_filter($given, is_scalar(...))) : (string) $given, $new)
                    : Finding::suggest($name, array_keys($fields[$sheet] ?? []), 'The FlexForm has no such field in this sheet.');
                if ($problem !== null) {
                    return "$sheet/$name: $problem";
                }
                $count++;
            }
        }
        $given = 0;
        // The items of a list count as one value, and a section item's action as none.
        array_walk_recursive($value, static function (mixed $leaf, int|string $key) use (&$given): void {
            $given += (int) ($key === 0 || (is_string($key) && $key !== '_ACTION'));
        });

        return $given > $count ? self::FLEX_SHAPE : null;
    }

    /** @param array<mixed> $row */
    private static function typeOf(string $table, array $row): ?string
    {
        $field = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? '';
        $type = $row[$field] ?? $GLOBALS['TCA'][$table]['columns'][$field]['config']['default'] ?? null;

        return is_scalar($type) ? (string) $type : null;
    }
}
