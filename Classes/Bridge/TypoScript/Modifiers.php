<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

/**
 * The functions that may follow `:=`.
 *
 * @internal
 */
final class Modifiers
{
    /** Core has them in a switch, where they cannot be read. Listeners may add more. */
    public const BUILT_IN = [
        'prependString', 'appendString', 'removeString', 'replaceString', 'addToList', 'removeFromList', 'uniqueList',
        'reverseList', 'sortList', 'getEnv',
    ];
}
