<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Reader\Content\HiddenSetting;
use DevMcp\Reader\FlexForm\DataStructure;
use DevMcp\Reader\FlexForm\FlexField;
use DevMcp\Reader\FlexForm\FlexSheet;
use DevMcp\Reader\FlexForm\StoredValue;
use DevMcp\Reader\Tca\DisplayCondition;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Runtime\Native\Core;

/**
 * Turns a FlexForm and its values into the fields of an answer.
 *
 * @internal
 */
final class FlexFormPresenter
{
    /**
     * @param list<FlexSheet> $sheets
     * @return array{sheets: Table, fields: Table}
     */
    public static function sheets(array $sheets): array
    {
        $titles = [];
        $fields = [];
        foreach ($sheets as $sheet) {
            $titles[] = ['sheet' => $sheet->name, 'title' => $sheet->title];
            foreach ($sheet->fields as $field) {
                $fields[] = ['sheet' => $sheet->name, ...self::field($field)];
            }
        }

        return ['sheets' => Table::of($titles), 'fields' => Table::of($fields)];
    }

    /**
     * @param list<StoredValue> $stored
     * @return array<string, Table>
     */
    public static function values(array $stored, DataStructure $structure): array
    {
        $values = [];
        $orphans = [];
        foreach ($stored as $value) {
            $row = ['sheet' => $value->sheet, 'field' => $value->path, 'value' => $value->masked()];
            if ($structure->fieldOf($value) === null) {
                $orphans[] = [...$row, 'nearest' => $structure->nearestTo($value)];
            } else {
                $values[] = $row;
            }
        }

        return [...Lean::of(['orphans' => Table::of($orphans)]), 'values' => Table::of($values)];
    }

    /**
     * @param list<HiddenSetting> $settings
     * @return array<string, Table>
     */
    public static function hiddenSettings(array $settings): array
    {
        $rows = [];
        foreach ($settings as $each) {
            $rows[] = ['field' => $each->field, 'overSetting' => $each->value, 'at' => $each->at, 'via' => $each->via];
        }

        return Lean::of(['emptyWins' => Table::of($rows)]);
    }

    /** @return array<string, mixed> */
    private static function field(FlexField $field): array
    {
        $default = $field->config['default'] ?? null;

        return [
            'field' => $field->name,
            'type' => $field->isSection ? 'section' : FieldSummary::type($field->config),
            'label' => Core::shorten((string) $field->label, 120),
            'items' => self::items($field),
            'default' => $default === null ? null : Secret::short($field->name, $default, 200),
            'details' => implode(', ', array_filter([FieldSummary::details($field->config), self::condition($field)])),
            'line' => $field->line,
        ];
    }

    private static function items(FlexField $field): string
    {
        $items = [];
        foreach ($field->items as [$value, $label]) {
            // Double quotes would each cost a backslash in the answer.
            $items[] = trim(strtr(Core::encode($value) . " $label", '"', "'"));
        }
        if (isset($field->config['itemsProcFunc'])) {
            $items[] = 'more from ' . FieldSummary::text($field->config['itemsProcFunc']);
        }

        return Core::shorten(implode(', ', $items), 3000);
    }

    private static function condition(FlexField $field): ?string
    {
        if ($field->condition === null) {
            return null;
        }

        return 'if ' . Secret::short('condition', DisplayCondition::describe($field->condition));
    }
}
