<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option;

/**
 * Tells a slip of the pen from another word. It is strict, since being near a real key is what marks a key as wrong.
 *
 * @internal
 */
final class Spelling
{
    private const LETTERS_FOR_TWO_SLIPS = 9;

    /**
     * @param iterable<int|string> $names
     * @return string|null the name that differs only in letter case and word breaks, or else by the fewest slips
     */
    public static function meant(string $written, iterable $names): ?string
    {
        $best = null;
        $fewest = strlen($written) >= self::LETTERS_FOR_TWO_SLIPS ? 2.5 : 1.5;
        foreach ($names as $name) {
            $slips = self::slips($written, (string) $name);
            if ($slips > 0 && $slips < $fewest) {
                $best = (string) $name;
                $fewest = $slips;
            }
        }

        return $best;
    }

    /** Whether they differ in nothing but letter case, underscores and hyphens. */
    public static function isSameWord(string $one, string $other): bool
    {
        return self::plain($one) === self::plain($other);
    }

    private static function slips(string $written, string $name): float
    {
        if (abs(strlen($written) - strlen($name)) > 3) {
            return INF;
        }
        if (self::isSameWord($written, $name)) {
            return min(0.9, levenshtein($written, $name) / 10);
        }
        $written = self::plain($written);
        $name = self::plain($name);
        if (max(strlen($written), strlen($name)) < 3) {
            return INF;
        }
        $edits = levenshtein($written, $name);
        if ($edits === 3 && preg_replace('/ies$/', 'y', $written) === preg_replace('/ies$/', 'y', $name)) {
            return 1;
        }
        if ($edits === 2 && self::isSwap($written, $name)) {
            return 1;
        }

        // A letter is more often dropped or doubled than replaced.
        return strlen($written) === strlen($name) ? $edits + 0.1 : $edits;
    }

    private static function isSwap(string $written, string $name): bool
    {
        $at = strspn($written ^ $name, "\0");

        return substr_replace($written, strrev(substr($written, $at, 2)), $at, 2) === $name;
    }

    private static function plain(string $word): string
    {
        return strtolower(str_replace(['_', '-'], '', $word));
    }
}
