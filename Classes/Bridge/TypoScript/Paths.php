<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\IdentifierTokenStream;

/**
 * Paths as TypoScript writes them: keys with dots between them, and a backslash before a dot within a key.
 *
 * @internal
 */
final class Paths
{
    public static function join(string $path, int|string $key): string
    {
        $escaped = addcslashes((string) $key, '.');

        return $path === '' ? $escaped : "$path.$escaped";
    }

    /** @return list<string> */
    public static function split(string $path): array
    {
        $keys = preg_split('/(?<!\\\\)\./', $path, flags: PREG_SPLIT_NO_EMPTY) ?: [];

        return str_replace('\.', '.', $keys);
    }

    /** Null for a line that names no path. */
    public static function keysOf(Line\LineInterface $line): ?IdentifierTokenStream
    {
        $hasPath = $line instanceof Line\IdentifierAssignmentLine
            || $line instanceof Line\IdentifierBlockOpenLine
            || $line instanceof Line\IdentifierCopyLine
            || $line instanceof Line\IdentifierReferenceLine
            || $line instanceof Line\IdentifierFunctionLine
            || $line instanceof Line\IdentifierUnsetLine;

        return $hasPath ? $line->getIdentifierTokenStream() : null;
    }

    public static function ofTokens(IdentifierTokenStream $tokens): string
    {
        $keys = [];
        foreach ($tokens->getAll() as $token) {
            $keys[] = addcslashes($token->getValue(), '.');
        }

        return implode('.', $keys);
    }
}
