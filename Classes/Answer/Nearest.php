<?php

declare(strict_types=1);

namespace DevMcp\Answer;

use DevMcp\Runtime\Native\Core;

/**
 * The real names that are most like a wrong one.
 *
 * @internal
 */
final class Nearest
{
    /**
     * @param array<int|string> $names
     * @return list<string> best first
     */
    public static function all(string $wanted, array $names): array
    {
        return Core::call('nearest', [$wanted, array_values(array_map(strval(...), $names))]);
    }

    /** @param array<int|string> $names */
    public static function one(string $wanted, array $names): ?string
    {
        return self::all($wanted, $names)[0] ?? null;
    }

    /**
     * Advice that begins with the nearest other name, if one is near.
     *
     * @param array<int|string> $names
     */
    public static function suggest(string $wanted, array $names, string $advice): string
    {
        $nearest = self::one($wanted, array_diff($names, [$wanted]));

        return $nearest === null ? $advice : "Did you mean $nearest? $advice";
    }
}
