<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Runtime\Native\Core;

/**
 * What a page shows in place of failing.
 *
 * @internal
 */
final class PrintedErrors
{
    private const SIGNS = [
        'An exception was swallowed' => '/Oops, an error occurred![^<\n]*/',
        'A content type has no TypoScript' => '/Content Element with uid \S+ and type \S+ has no rendering definition/',
        'PHP printed an error' => '/\b(?:Warning|Notice|Deprecated|Fatal error)(?:<\/b>)?: [^\n]{1,300}? on line (?:<b>)?\d+/',
        'A constant is not defined' => '/\{\$[a-zA-Z][\w.-]*\}/',
        'Fluid was not parsed' => '/<f:[a-z][\w.]*[^>\n]{0,80}|\{(?:[\w.]+ *-(?:>|&gt;) *)?f:[a-z][\w.]*\([^\n]{0,80}/',
        'A label was not resolved' => '/\bLLL:EXT:[\w\/.:-]+/',
        'A path was not resolved' => '/(?:src|href)=["\']\/?EXT:[^"\']+/',
        'A link was not resolved' => '/href=["\']t3:\/\/[^"\']+/',
        'An uncached part was not filled in' => '/<!--INT_SCRIPT\.\w+-->/',
        'Debug output' => '/class="extbase-debugger\b/',
    ];

    /** @return list<array{problem: string, text: string}> */
    public static function in(string $html, string $echoed): array
    {
        $rows = trim($echoed) === '' ? [] : [['problem' => 'Code printed outside the page', 'text' => Core::shorten(Core::call('mask', trim($echoed)), 300)]];
        foreach (self::SIGNS as $problem => $pattern) {
            preg_match_all($pattern, $html, $matches);
            foreach (array_unique($matches[0]) as $text) {
                $rows[] = ['problem' => $problem, 'text' => Core::shorten($text, 300)];
            }
        }

        return $rows;
    }
}
