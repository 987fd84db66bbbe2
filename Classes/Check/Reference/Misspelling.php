<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

/**
 * Tells a slip of the pen from a leftover. With a slip, something that exists was meant and is lost.
 *
 * @internal
 */
final class Misspelling
{
    /**
     * @param array<int|string> $known
     * @return string|null the name that was most likely meant
     */
    public static function of(string $name, array $known): ?string
    {
        $meant = null;
        $fewestSlips = strlen($name) > 5 ? 3 : 2;
        foreach (array_map(strval(...), $known) as $candidate) {
            $slips = self::slipsBetween(strtolower($name), strtolower($candidate));
            if ($slips < $fewestSlips && !self::areOfOneSeries($name, $candidate)) {
                $meant = $candidate;
                $fewestSlips = $slips;
            }
        }

        return $meant;
    }

    /** Two swapped letters are one slip. */
    private static function slipsBetween(string $name, string $other): int
    {
        $distance = levenshtein($name, $other);
        $hasSameLetters = $distance === 2 && count_chars($name, 1) === count_chars($other, 1);

        return $hasSameLetters ? 1 : $distance;
    }

    /** Such as image_1 and image_12. A name is not a misspelling of itself either. */
    private static function areOfOneSeries(string $name, string $other): bool
    {
        return preg_replace('/\d+/', '#', $name) === preg_replace('/\d+/', '#', $other);
    }
}
