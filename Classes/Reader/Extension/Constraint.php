<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

/**
 * Composer's version constraints, for stable versions. TYPO3 13 does not come with Composer's own library.
 *
 * @internal
 */
final class Constraint
{
    /** An operator, up to three numbers, and wildcards. The operator `to` stands for the end of a range. */
    private const BOUND = '/^(\^|~|to|[<>!=]=|[<>=]|)v?(\d+(?:\.\d+){0,2})((?:\.[*x])*)(?:-dev)?$/D';

    /** Null for a constraint that names a branch or is not understood. */
    public static function allows(string $constraint, string $version): ?bool
    {
        $verdict = null;
        foreach (preg_split('/\|\|?/', self::normalize($constraint)) ?: [] as $alternative) {
            $verdict = self::allHold($alternative, $version) ?? $verdict;
            if ($verdict === true) {
                return true;
            }
        }

        return $verdict;
    }

    private static function normalize(string $constraint): string
    {
        $withoutStability = (string) preg_replace('/@\w+/', '', $constraint);
        $withoutGaps = (string) preg_replace('/([<>=!^~])\s+/', '$1', $withoutStability);

        return (string) preg_replace('/(\S+) - (\S+)/', '>=$1 to$2', $withoutGaps);
    }

    private static function allHold(string $bounds, string $version): ?bool
    {
        $allHold = true;
        foreach (preg_split('/[\s,]+/', $bounds, flags: PREG_SPLIT_NO_EMPTY) ?: [] as $bound) {
            $holds = self::holds($bound, $version);
            if ($holds === null) {
                return null;
            }
            $allHold = $allHold && $holds;
        }

        return $allHold;
    }

    private static function holds(string $bound, string $version): ?bool
    {
        if ($bound === '*') {
            return true;
        }
        if (preg_match(self::BOUND, $bound, $match) !== 1) {
            return null;
        }
        [, $operator, $named, $wildcard] = $match;
        $numbers = array_map(intval(...), explode('.', $named));
        $lastPlace = count($numbers) - 1;
        $order = self::compare($version, $numbers);

        return match ($operator) {
            '^' => $order >= 0 && self::isBelowNext($version, $numbers, 0),
            '~' => $order >= 0 && self::isBelowNext($version, $numbers, max(0, $lastPlace - 1)),
            'to' => self::isBelowNext($version, $numbers, $lastPlace),
            '<' => $order < 0,
            '>' => $order > 0,
            '<=' => $order <= 0,
            '>=' => $order >= 0,
            '!=' => $order !== 0,
            default => $wildcard === ''
                ? $order === 0
                : $order >= 0 && self::isBelowNext($version, $numbers, $lastPlace),
        };
    }

    /**
     * Whether the version is below the one that counting up the number at that place gives.
     *
     * @param list<int> $numbers
     */
    private static function isBelowNext(string $version, array $numbers, int $place): bool
    {
        return self::compare($version, [...array_slice($numbers, 0, $place), $numbers[$place] + 1]) < 0;
    }

    /** @param list<int> $numbers */
    private static function compare(string $version, array $numbers): int
    {
        return version_compare($version, implode('.', array_pad($numbers, 3, 0)));
    }
}
