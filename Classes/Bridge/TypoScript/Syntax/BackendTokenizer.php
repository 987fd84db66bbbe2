<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Syntax;

use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LosslessTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\TokenInterface;

/**
 * The tokenizer of the backend's modules, which alone knows comments and line numbers. Here it reads a text as the
 * frontend does, and does not throw.
 *
 * @internal
 */
final class BackendTokenizer
{
    /** The tokenizer throws on a path that is only dots, and on a value that is only the start of a constant. */
    public const FILLER = "\x01";

    /**
     * The frontend ends a block comment on the first line that holds its end, this tokenizer only on a line that
     * finishes with it. The suffix makes them agree.
     */
    private const COMMENT_END = " \x01*/";

    /** @return iterable<LineInterface> */
    public static function tokenize(string $text): iterable
    {
        $prepared = implode("\n", array_map(self::prepare(...), self::split($text)));

        return (new LosslessTokenizer())->tokenize($prepared)->getNextLine();
    }

    /** @return list<string> the lines, without a BOM */
    public static function split(string $text): array
    {
        $text = str_starts_with($text, "\u{FEFF}") ? substr($text, 3) : $text;

        return explode("\n", str_replace("\r\n", "\n", $text));
    }

    /**
     * The text of the tokens without what was added to it here.
     *
     * @param array<TokenInterface> $tokens
     */
    public static function textOf(array $tokens): string
    {
        $text = '';
        foreach ($tokens as $token) {
            $text .= $token->getValue();
        }

        return rtrim(str_replace([self::COMMENT_END, ltrim(self::COMMENT_END), self::FILLER], '', $text));
    }

    private static function prepare(string $line): string
    {
        // The closing parenthesis of a value on one line is cut off before the value is read.
        $line = str_replace('{$)', '{$' . self::FILLER . ')', rtrim($line));
        if (str_ends_with($line, '{$')) {
            $line .= self::FILLER;
        }
        if (preg_match('/^\s*\.+[\s=<>{(:]/', $line) === 1) {
            $line = substr_replace($line, self::FILLER, (int) strpos($line, '.'), 0);
        }
        if (!str_contains($line, '*/')) {
            return $line;
        }
        $isValueInParentheses = preg_match('/^\s*[\w.-]+\s*\(.*\)$/', $line) === 1;

        return $isValueInParentheses ? $line : $line . self::COMMENT_END;
    }
}
