<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Answer\Nearest;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What a record stores in a FlexForm field, held against the fields that there are now.
 *
 * @internal
 */
final class StoredValues
{
    /**
     * @param array<string, array<string, mixed>> $fields by sheet and name
     * @return array{values: Table, orphans: Table}
     */
    public static function of(string $xml, array $fields): array
    {
        $stored = trim($xml) === '' ? [] : GeneralUtility::xml2array($xml);
        if (!is_array($stored) && trim($stored) !== '') {
            throw new Failure("The record's FlexForm value is no valid XML: $stored");
        }
        $values = $orphans = [];
        foreach (FlexFields::arrays($stored['data'] ?? []) as $sheet => $languages) {
            foreach (self::flatten($languages['lDEF'] ?? []) as [$path, $name, $value]) {
                $row = ['sheet' => (string) $sheet, 'field' => $path, 'value' => Secret::short(basename($name), $value)];
                if (isset($fields[$sheet][$name])) {
                    $values[] = $row;
                    continue;
                }
                $elsewhere = array_key_first(array_filter($fields, static fn(array $ofSheet): bool => isset($ofSheet[$name])));
                $nearest = Nearest::one($name, array_keys(array_replace([], ...array_values($fields))));
                $orphans[] = $row + ['nearest' => $elsewhere === null ? $nearest : "the same name in the sheet $elsewhere"];
            }
        }
        return ['values' => Table::of($values), 'orphans' => Table::of($orphans)];
    }

    /**
     * @return \Generator<array{string, string, mixed}> the path with the ids of section items, the field's name, and the value
     */
    public static function flatten(mixed $elements): \Generator
    {
        foreach (FlexFields::arrays($elements) as $name => $element) {
            if (array_key_exists('vDEF', $element)) {
                yield [(string) $name, (string) $name, $element['vDEF']];
            }
            foreach (FlexFields::arrays($element['el'] ?? []) as $id => $item) {
                foreach (FlexFields::arrays($item) as $container => $inner) {
                    foreach (self::flatten($inner['el'] ?? []) as [$path, $field, $value]) {
                        yield ["$name/$id/$container/$path", "$name/$container/$field", $value];
                    }
                }
            }
        }
    }
}
