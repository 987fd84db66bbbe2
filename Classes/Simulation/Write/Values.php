<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFields;
use DevMcp\Reader\FlexForm\StoredValues;
use DevMcp\Reader\Tca\RecordTypes;

/**
 * Whether DataHandler would store a value as it is meant.
 *
 * @internal
 */
final readonly class Values
{
    private const FLEX_SHAPE = 'A FlexForm value is {data: {sheet: {lDEF: {field: {vDEF: value}}}}}.';
    private const WITHOUT_TCA = ['l10n_state', 'perms_userid', 'perms_groupid', 'perms_user', 'perms_group', 'perms_everybody'];

    public function __construct(private RecordTypes $types, private DataStructures $structures) {}

    /** JSON has lists and booleans where DataHandler wants text. */
    public static function normal(string $table, string $field, mixed $value): mixed
    {
        $isList = is_array($value) && array_is_list($value) && array_filter($value, is_scalar(...)) === $value;

        return $isList && in_array($GLOBALS['TCA'][$table]['columns'][$field]['config']['type'] ?? '', FieldRules::RELATIONS, true) ? implode(',', $value) : (is_bool($value) ? (int) $value : $value);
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

            return $isSpecial ? null : Nearest::suggest($field, array_keys($GLOBALS['TCA'][$table]['columns']), 'The TCA has no such field.');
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
            default => FieldRules::problem($config, (string) $value, $batch->new) ?? $form->keptChildren($config, (string) $value, $batch->commands),
        };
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
                    ? FieldRules::problem((array) ($fields[$sheet][$name]['config'] ?? []), is_array($given) ? implode(',', array_filter($given, is_scalar(...))) : (string) $given, $new)
                    : Nearest::suggest($name, array_keys($fields[$sheet] ?? []), 'The FlexForm has no such field in this sheet.');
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
