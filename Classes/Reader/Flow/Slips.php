<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

/**
 * Tells a name that is misspelt from one that is merely different.
 *
 * @internal
 */
final class Slips
{
    private const SHORTEST = 3;

    /**
     * The name that differs only in case, by one letter, or by two letters that have changed places.
     *
     * @param list<string> $names
     */
    public static function nearest(string $wanted, array $names): ?string
    {
        foreach ($names as $name) {
            if (max(strlen($name), strlen($wanted)) > self::SHORTEST && self::isSlip($wanted, $name)) {
                return $name;
            }
        }

        return null;
    }

    private static function isSlip(string $wanted, string $name): bool
    {
        // Names such as image1 and image2 are a series.
        if (preg_replace('/\d/', '', $wanted) === preg_replace('/\d/', '', $name)) {
            return false;
        }
        $a = strtolower($wanted);
        $b = strtolower($name);
        $same = strspn($a ^ $b, "\0");

        return levenshtein($a, $b) <= 1 || substr_replace($a, strrev(substr($a, $same, 2)), $same, 2) === $b;
    }
}
