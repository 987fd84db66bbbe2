<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

/**
 * The record types of a table, and the fields that each shows.
 *
 * @internal
 */
final readonly class RecordTypes
{
    public function __construct(private Labels $labels) {}

    /**
     * @return array<string, mixed>|null the item of the type field that stands for this type
     */
    public function item(string $table, string $type): ?array
    {
        // A type field such as "uid_local:type" lies in a related table.
        [$field, $foreignField] = explode(':', (string) ($GLOBALS['TCA'][$table]['ctrl']['type'] ?? '')) + [1 => null];
        $config = $GLOBALS['TCA'][$table]['columns'][$field]['config'] ?? [];
        if ($foreignField !== null) {
            $config = $GLOBALS['TCA'][$config['foreign_table'] ?? $config['allowed'] ?? '']['columns'][$foreignField]['config'] ?? [];
        }
        foreach ($config['items'] ?? [] as $item) {
            if ((string) ($item['value'] ?? '') === $type) {
                return $item;
            }
        }
        return null;
    }

    public function label(string $table, string $type): ?string
    {
        return $this->labels->text($this->item($table, $type)['label'] ?? $GLOBALS['TCA'][$table]['types'][$type]['title'] ?? null);
    }

    /**
     * @return array<string, array{label: ?string, tab: ?string, palette: ?string}> by field, in the order of the form
     */
    public function layout(string $table, string $type): array
    {
        $layout = [];
        $tab = null;
        foreach (self::split($GLOBALS['TCA'][$table]['types'][$type]['showitem'] ?? '') as [$name, $label, $palette]) {
            if ($name === '--div--') {
                $tab = $label;
                continue;
            }
            $isPalette = $name === '--palette--';
            foreach ($isPalette ? $this->palette($table, (string) $palette) : [$name => $label] as $field => $fieldLabel) {
                $layout[(string) $field] ??= ['label' => $fieldLabel, 'tab' => $tab, 'palette' => $isPalette ? $palette : null];
            }
        }
        return $layout;
    }

    /**
     * @return array<string, ?string> the label that the palette gives each field
     */
    public function palette(string $table, string $palette): array
    {
        $fields = array_column(self::split($GLOBALS['TCA'][$table]['palettes'][$palette]['showitem'] ?? ''), 1, 0);
        unset($fields['--linebreak--']);
        return $fields;
    }

    /**
     * @return array<string, mixed> the column with the type's overrides
     */
    public function column(string $table, string $field, ?string $type): array
    {
        $overrides = $type === null ? [] : $GLOBALS['TCA'][$table]['types'][$type]['columnsOverrides'][$field] ?? [];
        return array_replace_recursive($GLOBALS['TCA'][$table]['columns'][$field], $overrides);
    }

    /**
     * @return list<array{string, ?string, ?string}> name, label and palette
     */
    public static function split(string $showitem): array
    {
        $items = [];
        foreach (explode(',', $showitem) as $item) {
            $parts = array_map(trim(...), explode(';', $item)) + ['', '', ''];
            if ($parts[0] !== '') {
                $items[] = [$parts[0], $parts[1] === '' ? null : $parts[1], $parts[2] === '' ? null : $parts[2]];
            }
        }
        return $items;
    }
}
