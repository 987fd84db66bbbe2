<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Runtime\Native\Core;

/**
 * Takes from the migration in a changelog entry the few lines that say what to write.
 *
 * @internal
 */
final class Replacement
{
    private const LONGEST_PART = 240;
    private const GIVES_ADVICE = '/\b(use|using|instead|replac\w+|substitut\w+|migrat\w+|inject|remove)\b/i';

    /** A sentence that only points to another entry, by a label that no tool takes. */
    private const CROSS_REFERENCE = '/\bSee `[a-z]+-\d+[\w-]*`[^.]*\.\s*/';

    /** @param string $word the old name; an entry on several names has a section for each */
    public static function in(string $migration, string $word): string
    {
        $section = preg_split('/^\S*\b' . preg_quote($word, '/') . '\b\S*\n\n/m', "$migration\n", 2)[1] ?? $migration;

        return trim(self::adviceIn($section) . ' ' . self::codeIn($section));
    }

    /** The first paragraph before any example that gives advice, or else the very first. */
    private static function adviceIn(string $section): string
    {
        $paragraphs = [];
        foreach (explode("\n\n", $section) as $paragraph) {
            if ($paragraph === '' || str_starts_with($paragraph, ' ')) {
                break;
            }
            $paragraphs[] = (string) preg_replace('/\s+/', ' ', rtrim($paragraph, ":.\n") . '.');
        }
        $advice = current(preg_grep(self::GIVES_ADVICE, $paragraphs) ?: $paragraphs);
        if ($advice === false) {
            return '';
        }
        $advice = (string) preg_replace(self::CROSS_REFERENCE, '', $advice);

        return strlen($advice) <= self::LONGEST_PART ? $advice : self::inOneLine(explode('. ', $advice)[0] . '.');
    }

    /** The first statement of the example that shows the new form. */
    private static function codeIn(string $section): string
    {
        $after = preg_split('~^\s*// After\b.*$~mi', $section, 2)[1] ?? '';
        $code = (string) preg_replace('~^\s*(use |//|/\*).*$~m', '', $after);
        if (preg_match('/\A\s*(\S[^;]*;)/', $code, $statement) !== 1) {
            return '';
        }

        return 'For example: ' . self::inOneLine($statement[1]);
    }

    private static function inOneLine(string $text): string
    {
        return Core::shorten((string) preg_replace('/\s+/', ' ', trim($text)), self::LONGEST_PART);
    }
}
