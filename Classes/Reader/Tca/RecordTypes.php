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

    public function label(string $table, string $type): ?string
    {
        foreach (self::typeItems($table) as $item) {
            if (FieldSummary::text($item['value'] ?? '') === $type && isset($item['label'])) {
                return $this->labels->text($item['label']);
            }
        }

        return $this->labels->text($GLOBALS['TCA'][$table]['types'][$type]['title'] ?? null);
    }

    /** @return array<FormPosition> by field, in the order of the form */
    public function layout(string $table, string $type): array
    {
        $layout = [];
        foreach (FormPosition::allOf($GLOBALS['TCA'][$table], $type) as $position) {
            $layout[$position->field] ??= $position;
        }

        return $layout;
    }

    /** @return array<string, mixed> the column with the type's overrides */
    public function column(string $table, string $field, ?string $type): array
    {
        $tca = $GLOBALS['TCA'][$table];
        if ($type === null) {
            return $tca['columns'][$field];
        }

        return array_replace_recursive($tca['columns'][$field], $tca['types'][$type]['columnsOverrides'][$field] ?? []);
    }

    /** @return array<mixed> the items of the field that chooses the type */
    private static function typeItems(string $table): array
    {
        $typeField = explode(':', (string) ($GLOBALS['TCA'][$table]['ctrl']['type'] ?? ''));
        $config = $GLOBALS['TCA'][$table]['columns'][$typeField[0]]['config'] ?? [];
        // A type field such as "uid_local:type" lies in a related table.
        if (isset($typeField[1])) {
            $related = $config['foreign_table'] ?? $config['allowed'] ?? '';
            $config = $GLOBALS['TCA'][$related]['columns'][$typeField[1]]['config'] ?? [];
        }

        return $config['items'] ?? [];
    }
}
