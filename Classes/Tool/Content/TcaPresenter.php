<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Reader\Tca\Description\FieldDescription;
use DevMcp\Reader\Tca\Description\FieldEntry;
use DevMcp\Reader\Tca\Description\TableDescription;
use DevMcp\Reader\Tca\Description\TableEntry;
use DevMcp\Reader\Tca\Description\TypeDescription;
use DevMcp\Reader\Tca\TcaEdit;
use DevMcp\Runtime\Native\Core;

/**
 * Turns descriptions of the TCA into the fields of an answer.
 *
 * @internal
 */
final class TcaPresenter
{
    public const FIELD_COLUMNS = ['tab', 'palette', 'field', 'type', 'label', 'details', 'addedBy'];

    /** @param list<TableEntry> $tables */
    public static function tables(array $tables): Table
    {
        $rows = [];
        foreach ($tables as $table) {
            $rows[] = ['table' => $table->name, 'title' => $table->title, 'extension' => $table->extension];
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    public static function table(TableDescription $description): array
    {
        $types = [];
        foreach ($description->types as $type) {
            $types[] = ['type' => $type->value, 'label' => $type->label, 'addedBy' => $type->addedBy];
        }
        $palettes = [];
        foreach ($description->palettes as $name => $fields) {
            $palettes[] = ['palette' => (string) $name, 'fields' => implode(', ', $fields)];
        }

        return Lean::of([
            'title' => $description->table->title,
            'extension' => $description->table->extension,
            'file' => $description->at,
            'fields' => self::fields($description->fields),
            'types' => Table::of($types),
            'ctrl' => $description->control,
            'palettes' => Table::of($palettes),
        ]);
    }

    /** @return array<string, mixed> */
    public static function type(TypeDescription $type): array
    {
        return Lean::of([
            'label' => $type->label,
            'history' => self::history($type->history),
            'fields' => self::fields($type->fields),
            'config' => $type->settings,
        ]);
    }

    /** @return array<string, mixed> */
    public static function field(FieldDescription $field): array
    {
        $items = [];
        foreach ($field->items as $item) {
            $items[] = [
                'value' => $item->value,
                'label' => $item->label,
                'group' => $item->group,
                'addedBy' => $item->addedBy,
            ];
        }
        $column = $field->column;
        $config = $column['config'] ?? [];
        unset($column['config'], $config['items']);
        if (isset($config['ds'])) {
            $config['ds'] = 'See flexform_schema.';
        }

        return Lean::of([
            'label' => $field->label,
            'history' => self::history($field->history),
            'column' => $column,
            'config' => $config,
            'items' => Table::of($items),
            'shownInTypes' => $field->shownInTypes,
        ]);
    }

    /** @param list<FieldEntry> $fields */
    public static function fields(array $fields, bool $withPositions = true): Table
    {
        $rows = [];
        foreach ($fields as $field) {
            $rows[] = [
                'tab' => $withPositions ? $field->opensTab : null,
                'palette' => $withPositions ? $field->palette : null,
                'field' => $field->name,
                'type' => $field->type ?? 'NOT DEFINED',
                'label' => Core::shorten((string) $field->label, 120),
                'details' => $field->details,
                'addedBy' => $field->addedBy,
            ];
        }

        return Table::of($rows);
    }

    /** @param list<TcaEdit> $edits */
    private static function history(array $edits): Table
    {
        $rows = [];
        foreach ($edits as $edit) {
            $change = $edit->isAddition ? 'added' : 'changed';
            $rows[] = ['change' => $change, 'extension' => $edit->extension, 'at' => $edit->at];
        }

        return Table::of($rows);
    }
}
