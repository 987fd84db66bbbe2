<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Answer\Tree;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Context\Memo;
use DevMcp\Reader\Tca\Description\Choice;
use DevMcp\Reader\Tca\Description\FieldDescription;
use DevMcp\Reader\Tca\Description\FieldEntry;
use DevMcp\Reader\Tca\Description\TableDescription;
use DevMcp\Reader\Tca\Description\TableEntry;
use DevMcp\Reader\Tca\Description\TypeDescription;

/**
 * Describes the final TCA. Reading labels is what takes time, so each description is kept.
 *
 * @internal
 */
final readonly class TcaReader
{
    public function __construct(
        private RecordTypes $types,
        private Labels $labels,
        private TcaHistory $history,
        private TcaOrigins $origins,
        private Memo $memo,
    ) {}

    /** @return list<TableEntry> ordered by name */
    public function tables(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $names = array_map(strval(...), array_keys($GLOBALS['TCA']));
            sort($names);

            return array_map($this->tableEntry(...), $names);
        });
    }

    public function table(string $table): TableDescription
    {
        return $this->memo->get([__METHOD__, $table], fn(): TableDescription => $this->readTable($table));
    }

    public function type(string $table, string $type): TypeDescription
    {
        return $this->memo->get([__METHOD__, $table, $type], fn(): TypeDescription => $this->readType($table, $type));
    }

    /** @param string|null $type the record type whose overrides apply */
    public function field(string $table, string $field, ?string $type): FieldDescription
    {
        return $this->memo->get(
            [__METHOD__, $table, $field, $type],
            fn(): FieldDescription => $this->readField($table, $field, $type),
        );
    }

    /** @return list<FieldEntry> in the order of the form */
    public function fieldsOfType(string $table, string $type): array
    {
        $fields = [];
        $tab = null;
        foreach ($this->types->layout($table, $type) as $position) {
            $opensTab = $position->tab === $tab ? null : $position->tab;
            $fields[] = $this->fieldEntry($table, $position, $type, $opensTab);
            $tab = $position->tab;
        }

        return $fields;
    }

    private function readTable(string $table): TableDescription
    {
        $tca = $GLOBALS['TCA'][$table];
        $key = TcaKey::table($table);
        $fields = [];
        foreach (array_keys($tca['columns'] ?? []) as $field) {
            $fields[] = $this->fieldEntry($table, new FormPosition((string) $field, null, null, null));
        }
        $types = [];
        foreach (array_map(strval(...), array_keys($tca['types'] ?? [])) as $type) {
            $addedBy = $this->addedBy(TcaKey::type($table, $type), $key);
            $types[] = new Choice($type, $this->types->label($table, $type), $addedBy);
        }
        $palettes = [];
        foreach ($tca['palettes'] ?? [] as $name => $palette) {
            $palettes[$name] = array_values(array_unique(array_column(ShowItem::fieldsOf($palette), 'name')));
        }
        $control = Tree::plain($tca['ctrl'] ?? []);
        // The icon of each type is given with that type.
        unset($control['title'], $control['typeicon_classes']);
        $at = $this->origins->firstEditOf($key);

        return new TableDescription($this->tableEntry($table), $at, $fields, $types, $control, $palettes);
    }

    private function readType(string $table, string $type): TypeDescription
    {
        $settings = $GLOBALS['TCA'][$table]['types'][$type];
        unset($settings['showitem'], $settings['columnsOverrides']);
        $icon = $GLOBALS['TCA'][$table]['ctrl']['typeicon_classes'][$type] ?? '';
        if ($icon !== '') {
            $settings = ['icon' => $icon] + $settings;
        }

        return new TypeDescription(
            $this->types->label($table, $type),
            $this->origins->editsOf(TcaKey::type($table, $type)),
            $this->fieldsOfType($table, $type),
            Tree::plain($settings),
        );
    }

    private function readField(string $table, string $field, ?string $type): FieldDescription
    {
        $key = TcaKey::column($table, $field);
        $column = Tree::plain($this->types->column($table, $field, $type));
        $items = [];
        foreach (array_filter((array) ($column['config']['items'] ?? []), is_array(...)) as $item) {
            $value = $item['value'] ?? null;
            $addedBy = is_scalar($value) ? $this->addedBy(TcaKey::item($table, $field, (string) $value), $key) : null;
            $label = $this->labels->text($item['label'] ?? null);
            $items[] = new Choice($value, $label, $addedBy, $item['group'] ?? null);
        }

        return new FieldDescription(
            $this->labels->text($column['label'] ?? null),
            $this->origins->editsOf($key),
            $column,
            $items,
            $this->typesShowing($table, $field),
        );
    }

    /** @return list<string> */
    private function typesShowing(string $table, string $field): array
    {
        $types = [];
        foreach (array_keys($GLOBALS['TCA'][$table]['types'] ?? []) as $type) {
            if (isset($this->types->layout($table, (string) $type)[$field])) {
                $types[] = (string) $type;
            }
        }

        return $types;
    }

    private function tableEntry(string $table): TableEntry
    {
        $title = $this->labels->text($GLOBALS['TCA'][$table]['ctrl']['title'] ?? null);

        return new TableEntry($table, $title, $this->history->ownerOf(TcaKey::table($table)));
    }

    private function fieldEntry(
        string $table,
        FormPosition $position,
        ?string $type = null,
        ?string $opensTab = null,
    ): FieldEntry {
        $field = $position->field;
        $isDefined = isset($GLOBALS['TCA'][$table]['columns'][$field]);
        $column = $isDefined ? $this->types->column($table, $field, $type) : [];

        return new FieldEntry(
            name: $field,
            type: $isDefined ? FieldSummary::type($column['config'] ?? []) : null,
            label: $this->labels->text($position->label ?? $column['label'] ?? null),
            details: FieldSummary::details($column['config'] ?? []),
            addedBy: $this->addedBy(TcaKey::column($table, $field), TcaKey::table($table)),
            opensTab: $this->labels->text($opensTab),
            palette: $position->palette,
        );
    }

    /** The extension that added a part, unless it also owns what holds the part. */
    private function addedBy(TcaKey $part, TcaKey $holder): ?string
    {
        $owner = $this->history->ownerOf($part);

        return $owner === $this->history->ownerOf($holder) ? null : $owner;
    }
}
