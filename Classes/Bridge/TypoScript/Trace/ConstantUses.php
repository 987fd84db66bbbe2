<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\ConstantAwareTokenStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\TokenStreamInterface;

/**
 * Finds the constants in a value.
 *
 * @internal
 */
final class ConstantUses
{
    /** @return list<string> also those behind ?? */
    public static function names(TokenStreamInterface $value): array
    {
        if (!$value instanceof ConstantAwareTokenStream) {
            return [];
        }
        preg_match_all('/(?:\{|\?\? )\$([^\s{}]+)/', implode('', $value->getAll()), $names);

        return array_values(array_unique($names[1]));
    }

    /**
     * @param array<string, string> $constants
     * @return list<string> the first name of each use of which no name is defined
     */
    public static function undefined(TokenStreamInterface $value, array $constants): array
    {
        if (!$value instanceof ConstantAwareTokenStream) {
            return [];
        }
        preg_match_all('/\{\$([\w.-]+(?: *\?\? *\$[\w.-]+)*)\}/', implode('', $value->getAll()), $uses);
        $undefined = [];
        foreach ($uses[1] as $use) {
            // Core sees a fallback only with spaces around the question marks.
            $names = preg_split('/ +\?\? +\$/', $use) ?: [$use];
            if (array_intersect_key(array_flip($names), $constants) === []) {
                $undefined[] = $names[0];
            }
        }

        return $undefined;
    }

    /** @return list<string> each use with a fallback that lacks its $, which core leaves as it is */
    public static function withBareFallback(TokenStreamInterface $value): array
    {
        if (!$value instanceof ConstantAwareTokenStream) {
            return [];
        }
        $pattern = '/\{\$[\w.-]+(?: +\?\? +\$[\w.-]+)* +\?\? +[^$\s{}][^{}]*\}/';
        preg_match_all($pattern, implode('', $value->getAll()), $uses);

        return $uses[0];
    }
}
