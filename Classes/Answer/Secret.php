<?php

declare(strict_types=1);

namespace DevMcp\Answer;

use DevMcp\Runtime\Native\Core;

/**
 * For values that leave their key behind on the way into a table.
 *
 * @internal
 */
final class Secret
{
    /**
     * The value masked by its key, and only then cut.
     */
    public static function short(string $key, mixed $value, int $bytes = 400): mixed
    {
        $masked = Core::call('mask', ["_$key" => Tree::plain($value)])["_$key"];
        if (is_string($masked)) {
            return Core::shorten($masked, $bytes);
        }

        return Paging::size($masked) > $bytes ? Core::shorten(Core::encode($masked), $bytes) : $masked;
    }
}
