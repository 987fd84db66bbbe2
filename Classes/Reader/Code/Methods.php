<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

/**
 * @internal
 */
final class Methods
{
    /** True only where it is certain: the class exists, can be loaded, and does not answer every call. */
    public static function isMissing(string $class, string $method): bool
    {
        try {
            return @class_exists($class) && !method_exists($class, $method) && !method_exists($class, '__call');
        } catch (\Error) {
            // Its parent belongs to a package that is not installed.
            return false;
        }
    }
}
