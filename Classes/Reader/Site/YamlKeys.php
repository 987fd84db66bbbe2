<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * The line of each key in a YAML file, which the parser does not tell.
 *
 * @internal
 */
final class YamlKeys
{
    /**
     * @return array<string, int> by the keys from the top down, joined with dots
     */
    public static function lines(string $file): array
    {
        $lines = $open = [];
        $textBelow = null;
        foreach (@file($file) ?: [] as $index => $line) {
            $line = $index === 0 ? ltrim($line, "\u{FEFF}") : $line;
            $indent = strspn($line, ' ');
            if (($textBelow !== null && $indent > $textBelow) || preg_match('/^ *(["\']?)([^#\s"\'-][^"\']*?)\1 *:(?:\s+(.*))?$/s', $line, $match) !== 1) {
                continue;
            }
            $open = array_filter($open, static fn(int $depth): bool => $depth < $indent, ARRAY_FILTER_USE_KEY) + [$indent => $match[2]];
            $lines[implode('.', $open)] = $index + 1;
            $textBelow = preg_match('/^[|>]/', $match[3] ?? '') === 1 ? $indent : null;
        }
        return $lines;
    }
}
