<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Reader\Source\Node\Text;

/**
 * Tells a path or a label that is meant for TYPO3 from one that a sentence mentions.
 *
 * @internal
 */
final class Prose
{
    /** Within any text, these lead to a reference: getText in braces, a label in `showitem`, an old include. */
    private const LEADS_TO_REFERENCE = '~(?:(?:^|\{|//)\s*(?:path|asset)\s*:\s*'
        . '|\{|\S;|source=["\'](?:DIR:)?)$~iD';

    /** Nothing but an assignment or the earlier items of a list. */
    private const IS_SYNTAX = '~^(?:[^\s"\'<>]*[=,;|/])?$~D';

    /** Whether words stand before or after those bytes of the text, on their line. */
    public static function surrounds(Text $text, int $offset, int $length): bool
    {
        $isFollowedByWord = preg_match('/\G +\w/', $text->value, offset: $offset + $length) === 1;

        return $isFollowedByWord || self::isSentence(self::lineBefore($text->value, $offset));
    }

    private static function lineBefore(string $value, int $offset): string
    {
        $before = substr($value, 0, $offset);
        $lineBreak = strrpos($before, "\n");

        return $lineBreak === false ? $before : substr($before, $lineBreak + 1);
    }

    private static function isSentence(string $before): bool
    {
        $before = (string) preg_replace('/FILE:\s*$/D', '', ltrim($before));
        if (preg_match(self::LEADS_TO_REFERENCE, $before) === 1) {
            return false;
        }
        $withoutGaps = (string) preg_replace('~\s*([=,;|]|//)\s*~', '$1', $before);

        return preg_match(self::IS_SYNTAX, $withoutGaps) !== 1;
    }
}
