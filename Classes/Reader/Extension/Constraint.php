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
    /**
     * Null for a constraint that names a branch or is not understood.
     */
    public static function allows(string $constraint, string $version): ?bool
    {
        $constraint = (string) preg_replace(['/@\w+/', '/([<>=!^~])\s+/', '/(\S+) - (\S+)/'], ['', '$1', '>=$1 to$2'], $constraint);
        $alternatives = [];
        foreach (preg_split('/\|\|?/', $constraint) ?: [] as $alternative) {
            $parts = array_map(static fn(string $part): ?bool => self::holds($part, $version), preg_split('/[\s,]+/', $alternative, flags: PREG_SPLIT_NO_EMPTY) ?: ['*']);
            $alternatives[] = in_array(null, $parts, true) ? null : !in_array(false, $parts, true);
        }
        return in_array(true, $alternatives, true) ?: (in_array(false, $alternatives, true) ? false : null);
    }

    private static function holds(string $part, string $version): ?bool
    {
        if (preg_match('/^(\^|~|to|[<>!=]=|[<>=]|)v?(\d+(?:\.\d+){0,2})((?:\.[*x])*)(?:-dev)?$/D', $part, $match) !== 1) {
            return $part === '*' ?: null;
        }
        [, $operator, $named, $wildcard] = $match;
        $numbers = array_map(intval(...), explode('.', $named));
        $is = static fn(string $how, array $other): bool => version_compare($version, implode('.', $other + [0, 0, 0])) === ['<' => -1, '=' => 0, '>' => 1][$how];
        $isBelowNext = static fn(int $place): bool => $is('<', [...array_slice($numbers, 0, $place), $numbers[$place] + 1]);
        return match ($operator) {
            '^' => !$is('<', $numbers) && $isBelowNext(0),
            '~' => !$is('<', $numbers) && $isBelowNext(max(0, count($numbers) - 2)),
            'to' => $isBelowNext(count($numbers) - 1),
            '<', '>' => $is($operator, $numbers),
            '<=' => !$is('>', $numbers),
            '>=' => !$is('<', $numbers),
            '!=' => !$is('=', $numbers),
            default => $wildcard === '' ? $is('=', $numbers) : !$is('<', $numbers) && $isBelowNext(count($numbers) - 1),
        };
    }
}
