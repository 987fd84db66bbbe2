<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

/**
 * The classes that a style sheet defines.
 *
 * @internal
 */
final class CssClasses
{
    /** Dots also stand in comments, texts, addresses and attribute selectors. */
    private const NO_SELECTOR = '~/\*.*?\*/|"(?:[^"\\\\]++|\\\\.)*+"|\'[^\']*+\'|url\([^"\')]*\)|\[[^]"\']*\]~s';

    /** It only looks ahead at the declarations, since they may hold further rules. */
    private const RULE = '/([^{};]++)\{(?=([^{}]*+))/';

    private const CLASS_NAME = '/\.(-?[a-zA-Z_][\w-]*+)(?!\\\\)/';
    private const PLAIN_DECLARATION = '/^[a-z][\w-]*:[^("]{1,30}$/';
    private const DECLARATIONS_SHOWN = 3;

    /** @return iterable<Component> */
    public static function in(string $file): iterable
    {
        $css = (string) preg_replace(self::NO_SELECTOR, '""', (string) file_get_contents($file));
        preg_match_all(self::RULE, $css, $rules, PREG_SET_ORDER);
        $details = [];
        foreach ($rules as [, $selectors, $declarations]) {
            $selectors = trim($selectors, "\" \t\r\n");
            if (str_starts_with($selectors, '@')) {
                continue;
            }
            preg_match_all(self::CLASS_NAME, $selectors, $names);
            foreach ($names[1] as $name) {
                $details[$name] ??= '';
                if ($details[$name] === '' && self::standsAlone($name, $selectors)) {
                    $details[$name] = self::gist($declarations);
                }
            }
        }
        foreach ($details as $name => $detail) {
            yield new Component($name, 'class', $detail, basename($file));
        }
    }

    private static function standsAlone(string $class, string $selectors): bool
    {
        return in_array(".$class", array_map(trim(...), explode(',', $selectors)), true);
    }

    private static function gist(string $declarations): string
    {
        $plain = preg_grep(self::PLAIN_DECLARATION, array_map(trim(...), explode(';', $declarations))) ?: [];

        return implode(';', array_slice($plain, 0, self::DECLARATIONS_SHOWN));
    }
}
