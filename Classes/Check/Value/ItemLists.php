<?php

declare(strict_types=1);

namespace DevMcp\Check\Value;

use DevMcp\Reader\TypoScript\Node;

/**
 * The values that an editor can choose in a field, as far as the TCA and the Page TSconfig tell.
 *
 * @internal
 */
final readonly class ItemLists
{
    private const SOURCES = ['foreign_table', 'fileFolderConfig', 'itemsProcessors'];

    /**
     * @param Node|null $options those of the field below TCEFORM
     * @return list<string> none if code or records may add to them
     */
    public static function of(string $table, string $field, ?Node $options): array
    {
        $tca = $GLOBALS['TCA'][$table] ?? [];
        $configs = [(array) ($tca['columns'][$field]['config'] ?? [])];
        if (($configs[0]['type'] ?? null) !== 'select') {
            return [];
        }
        foreach ($tca['types'] ?? [] as $type) {
            $configs[] = (array) ($type['columnsOverrides'][$field]['config'] ?? []);
        }
        $isTypeField = $field === ($tca['ctrl']['type'] ?? null);
        $values = $isTypeField ? array_keys($tca['types'] ?? []) : [];
        foreach ($configs as $config) {
            // Whatever adds a record type has to define its form too.
            $isComputed = isset($config['itemsProcFunc']) || array_intersect(array_keys($config), self::SOURCES) !== [];
            if ($isComputed && !$isTypeField) {
                return [];
            }
            array_push($values, ...array_column((array) ($config['items'] ?? []), 'value'));
        }
        foreach ($options?->descendants() ?? [] as $each) {
            if ($each->key === 'addItems') {
                array_push($values, ...array_keys($each->node->children()));
            }
        }

        return array_values(array_unique(array_map(strval(...), array_filter($values, is_scalar(...)))));
    }
}
