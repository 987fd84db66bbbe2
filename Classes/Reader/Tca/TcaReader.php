<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Answer\Tree;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Context\Memo;
use DevMcp\Runtime\Native\Core;

/**
 * Describes the final TCA. Reading labels is what takes time, so each description is kept.
 *
 * @internal
 */
final readonly class TcaReader
{
    public function __construct(private RecordTypes $types, private Labels $labels, private TcaHistory $history, private Memo $memo, private TcaOrigins $origins) {}

    public function tables(): Table
    {
        return $this->memo->get([__METHOD__], function (): Table {
            $rows = [];
            foreach ($GLOBALS['TCA'] as $table => $definition) {
                $rows[$table] = ['table' => $table, 'title' => $this->labels->text($definition['ctrl']['title'] ?? null), 'extension' => $this->history->owner($table)];
            }
            ksort($rows);
            return Table::of($rows);
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function table(string $table): array
    {
        return $this->memo->get([__METHOD__, $table], function () use ($table): array {
            $tca = $GLOBALS['TCA'][$table];
            $owner = $this->history->owner($table);
            $fields = $types = $palettes = [];
            foreach (array_keys($tca['columns'] ?? []) as $field) {
                $fields[] = $this->fieldRow($table, (string) $field, null);
            }
            foreach (array_keys($tca['types'] ?? []) as $type) {
                $addedBy = $this->history->owner($table, 'types', $type);
                $types[] = ['type' => (string) $type, 'label' => $this->types->label($table, (string) $type), 'addedBy' => $addedBy === $owner ? null : $addedBy];
            }
            foreach (array_keys($tca['palettes'] ?? []) as $palette) {
                $palettes[] = ['palette' => (string) $palette, 'fields' => implode(', ', array_keys($this->types->palette($table, (string) $palette)))];
            }
            return Lean::of([
                'title' => $this->labels->text($tca['ctrl']['title'] ?? null),
                'extension' => $owner,
                'file' => $this->origins->firstEditOf(TcaKey::table($table)),
                'fields' => Table::of($fields),
                'types' => Table::of($types),
                // The icon of each type is given with that type.
                'ctrl' => Tree::plain(array_diff_key($tca['ctrl'] ?? [], ['title' => 0, 'typeicon_classes' => 0])),
                'palettes' => Table::of($palettes),
            ]);
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function type(string $table, string $type): array
    {
        return $this->memo->get([__METHOD__, $table, $type], fn(): array => Lean::of([
            'label' => $this->types->label($table, $type),
            'history' => $this->edits(TcaKey::type($table, $type)),
            'fields' => $this->fieldsOfType($table, $type),
            'config' => Tree::plain(Lean::of(['icon' => $GLOBALS['TCA'][$table]['ctrl']['typeicon_classes'][$type] ?? null])
                + array_diff_key($GLOBALS['TCA'][$table]['types'][$type], ['showitem' => 0, 'columnsOverrides' => 0])),
        ]));
    }

    private function edits(TcaKey $key): Table
    {
        $row = static fn(TcaEdit $edit): array => ['change' => $edit->isAddition ? 'added' : 'changed', 'extension' => $edit->extension, 'at' => $edit->at];

        return Table::of(array_map($row, $this->origins->editsOf($key)));
    }

    public function fieldsOfType(string $table, string $type): Table
    {
        $rows = [];
        $tab = null;
        foreach ($this->types->layout($table, $type) as $field => $place) {
            $rows[] = ['tab' => $place['tab'] === $tab ? null : $this->labels->text($place['tab']), 'palette' => $place['palette']]
                + $this->fieldRow($table, (string) $field, $type, $place['label']);
            $tab = $place['tab'];
        }
        return Table::of($rows);
    }

    /**
     * @return array<string, mixed>
     */
    public function field(string $table, string $field, ?string $type): array
    {
        return $this->memo->get([__METHOD__, $table, $field, $type], function () use ($table, $field, $type): array {
            $column = Tree::plain($this->types->column($table, $field, $type));
            $items = [];
            foreach (array_filter($column['config']['items'] ?? [], is_array(...)) as $item) {
                $addedBy = is_scalar($item['value'] ?? null) ? $this->history->owner($table, "items of $field", (string) $item['value']) : null;
                $items[] = [
                    'value' => $item['value'] ?? null,
                    'label' => $this->labels->text($item['label'] ?? null),
                    'group' => $item['group'] ?? null,
                    'addedBy' => $addedBy === $this->history->owner($table, 'columns', $field) ? null : $addedBy,
                ];
            }
            $config = array_diff_key($column['config'] ?? [], ['items' => 0]);
            if (isset($config['ds'])) {
                $config['ds'] = 'See flexform_schema.';
            }
            $shownIn = array_filter(array_map(strval(...), array_keys($GLOBALS['TCA'][$table]['types'] ?? [])), fn(string $each): bool => isset($this->types->layout($table, $each)[$field]));
            return Lean::of([
                'label' => $this->labels->text($column['label'] ?? null),
                'history' => $this->edits(TcaKey::column($table, $field)),
                'column' => array_diff_key($column, ['config' => 0]),
                'config' => $config,
                'items' => Table::of($items),
                'shownInTypes' => array_values($shownIn),
            ]);
        });
    }

    /**
     * @return array<string, mixed>
     */
    private function fieldRow(string $table, string $field, ?string $type, ?string $label = null): array
    {
        $column = isset($GLOBALS['TCA'][$table]['columns'][$field]) ? $this->types->column($table, $field, $type) : null;
        $addedBy = $this->history->owner($table, 'columns', $field);
        return [
            'field' => $field,
            'type' => $column === null ? 'NOT DEFINED' : FieldSummary::type($column['config'] ?? []),
            'label' => Core::shorten((string) $this->labels->text($label ?? $column['label'] ?? null), 120),
            'details' => FieldSummary::details($column['config'] ?? []),
            'addedBy' => $addedBy === $this->history->owner($table) ? null : $addedBy,
        ];
    }
}
