<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Reader\Tca\ShowItem;

/**
 * What the forms of the final TCA show to editors.
 *
 * @internal
 */
final class Forms
{
    /** A hidden table has no list of its records, so its form opens only from a relation. */
    public static function canBeOpened(string $table): bool
    {
        if (empty($GLOBALS['TCA'][$table]['ctrl']['hideTable'])) {
            return true;
        }
        foreach ($GLOBALS['TCA'] as $other) {
            foreach (array_column($other['columns'] ?? [], 'config') as $config) {
                if (($config['foreign_table'] ?? null) === $table || ($config['allowed'] ?? null) === $table) {
                    return true;
                }
            }
        }

        return false;
    }

    /**
     * @param mixed $form the TCA of a record type or palette
     * @return list<ShowItem> also those in its palettes
     */
    public static function fieldsIn(string $table, mixed $form): array
    {
        $fields = ShowItem::fieldsOf($form);
        foreach (ShowItem::allOf($form) as $item) {
            if ($item->isPalette()) {
                $palette = $GLOBALS['TCA'][$table]['palettes'][(string) $item->palette] ?? null;
                array_push($fields, ...ShowItem::fieldsOf($palette));
            }
        }

        return $fields;
    }

    /** Whether any form shows an option of the part as it stands. A record type may override those of a column. */
    public static function show(TcaKey $part, string $option): bool
    {
        if (!self::canBeOpened($part->table)) {
            return false;
        }
        if ($part->part !== TcaPart::Column) {
            return true;
        }
        foreach ($GLOBALS['TCA'][$part->table]['types'] ?? [] as $type) {
            $isListed = in_array($part->name, array_column(self::fieldsIn($part->table, $type), 'name'), true);
            if ($isListed && !isset($type['columnsOverrides'][$part->name][$option])) {
                return true;
            }
        }

        return false;
    }
}
