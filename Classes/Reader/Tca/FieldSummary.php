<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Runtime\Native\Core;

/**
 * A field's configuration in a few words, for lists of fields.
 *
 * @internal
 */
final class FieldSummary
{
    /**
     * @param array<string, mixed> $config
     */
    public static function type(array $config): string
    {
        return ($config['type'] ?? 'none') . (isset($config['renderType']) ? '/' . $config['renderType'] : '');
    }

    /**
     * The relation and the flags that decide how the field is used.
     *
     * @param array<string, mixed> $config
     */
    public static function details(array $config): string
    {
        $target = $config['foreign_table'] ?? (($config['type'] ?? '') === 'group' ? $config['allowed'] ?? null : null);
        $relation = $target === null ? null : '-> ' . implode(',', (array) $target)
            . (isset($config['foreign_field']) ? '.' . $config['foreign_field'] : '')
            . (isset($config['MM']) ? ' via ' . $config['MM'] : '');
        $flags = array_keys(array_filter(array_intersect_key($config, array_flip(['required', 'readOnly', 'enableRichtext']))));
        return Core::shorten(implode(', ', array_filter([$relation, ...$flags])), 300);
    }
}
