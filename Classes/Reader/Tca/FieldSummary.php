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
    private const FLAGS = ['required', 'readOnly', 'enableRichtext'];

    /** @param array<mixed> $config */
    public static function type(array $config): string
    {
        $type = self::text($config['type'] ?? 'none');

        return isset($config['renderType']) ? "$type/" . self::text($config['renderType']) : $type;
    }

    /**
     * The relation and the flags that decide how the field is used.
     *
     * @param array<mixed> $config
     */
    public static function details(array $config): string
    {
        $details = array_filter([self::relation($config)]);
        foreach ($config as $option => $value) {
            if (in_array($option, self::FLAGS, true) && (bool) $value) {
                $details[] = $option;
            }
        }

        return Core::shorten(implode(', ', $details), 300);
    }

    /** Any setting may be a list, since nothing checks the shape of a TCA file or a FlexForm. */
    public static function text(mixed $setting): string
    {
        if (is_array($setting)) {
            return implode(',', array_map(self::text(...), $setting));
        }

        return is_scalar($setting) ? (string) $setting : '';
    }

    /** @param array<mixed> $config */
    private static function relation(array $config): ?string
    {
        $target = $config['foreign_table'] ?? null;
        if (($config['type'] ?? null) === 'group') {
            $target ??= $config['allowed'] ?? null;
        }
        if ($target === null) {
            return null;
        }
        $relation = '-> ' . self::text($target);
        if (isset($config['foreign_field'])) {
            $relation .= '.' . self::text($config['foreign_field']);
        }
        if (isset($config['MM'])) {
            $relation .= ' via ' . self::text($config['MM']);
        }

        return $relation;
    }
}
