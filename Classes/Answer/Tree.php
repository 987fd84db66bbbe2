<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * Nested configuration: made fit for JSON, walked by path, and folded to a size.
 *
 * @internal
 */
final class Tree
{
    private const MAX_DEPTH = 40;

    /**
     * Configuration may hold objects, closures and floats that JSON cannot.
     */
    public static function plain(mixed $value, int $depth = 0): mixed
    {
        return match (true) {
            is_array($value) && $depth >= self::MAX_DEPTH => '<nested too deep>',
            is_array($value) => array_map(static fn(mixed $item): mixed => self::plain($item, $depth + 1), $value),
            $value instanceof \UnitEnum => $value::class . '::' . $value->name,
            is_float($value) && !is_finite($value) => var_export($value, true),
            is_scalar($value) || $value === null => $value,
            default => '<' . get_debug_type($value) . '>',
        };
    }

    /**
     * The keys that a path names. A key may itself hold the separator, as "ext/install" does.
     *
     * @param array<mixed> $tree
     * @param non-empty-string $separator
     * @return list<string>
     * @throws Miss
     */
    public static function keysOf(array $tree, string $path, string $separator): array
    {
        $keys = [];
        $node = $tree;
        $parts = trim($path, $separator) === '' ? [] : explode($separator, trim($path, $separator));
        while ($parts !== []) {
            $node = is_array($node) ? $node : [];
            $length = min(count($parts), 12);
            while ($length > 1 && !array_key_exists(implode($separator, array_slice($parts, 0, $length)), $node)) {
                $length--;
            }
            $where = $keys === [] ? 'top-level key' : 'key in ' . implode($separator, $keys);
            $keys[] = $key = Miss::unlessKey(implode($separator, array_splice($parts, 0, $length)), $node, $where);
            $node = $node[$key];
        }
        return $keys;
    }

    /**
     * @param array<mixed> $tree
     * @param list<string> $keys
     */
    public static function at(array $tree, array $keys): mixed
    {
        return array_reduce($keys, static fn(mixed $node, string $key): mixed => $node[$key], $tree);
    }

    /**
     * Takes out the largest children until the rest fits. Small ones always stay, since naming them costs as much.
     *
     * @param array<mixed> $node
     * @return array{array<mixed>, array<mixed>} the children that stay, and those taken out
     */
    public static function fold(array $node, int $bytes): array
    {
        $excess = Paging::size($node) - $bytes;
        $sizes = $excess > 0 ? array_map(Paging::size(...), $node) : [];
        arsort($sizes);
        $folded = [];
        foreach ($sizes as $key => $size) {
            if ($excess <= 0 || $size < (is_array($node[$key]) ? 200 : 1000)) {
                continue;
            }
            $folded[$key] = true;
            $excess -= $size - 40;
        }
        return [array_diff_key($node, $folded), array_intersect_key($node, $folded)];
    }
}
