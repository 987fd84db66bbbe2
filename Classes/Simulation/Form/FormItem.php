<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

use DevMcp\Reader\Tca\FieldSummary;

/**
 * One choice of a select, radio or language field.
 *
 * @internal
 */
final readonly class FormItem
{
    public function __construct(public string $value, public string $label) {}

    /**
     * @param array<mixed> $column
     * @return list<self>
     */
    public static function allOf(array $column): array
    {
        if (!in_array($column['config']['type'] ?? null, ['select', 'radio', 'language'], true)) {
            return [];
        }
        $items = [];
        foreach ($column['config']['items'] ?? [] as $item) {
            if (isset($item['value']) && $item['value'] !== '--div--') {
                $items[] = new self(FieldSummary::text($item['value']), FieldSummary::text($item['label'] ?? null));
            }
        }

        return $items;
    }
}
