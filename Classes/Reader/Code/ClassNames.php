<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use PhpParser\Node\Expr;
use PhpParser\Node\Identifier;
use PhpParser\Node\Name\FullyQualified;

/**
 * @internal
 */
final class ClassNames
{
    /** The name without its namespace. */
    public static function short(string $class): string
    {
        $separator = strrpos($class, '\\');

        return $separator === false ? $class : substr($class, $separator + 1);
    }

    /** The class that PSR-4 expects in a file below the folder of a prefix. */
    public static function ofFile(string $file, string $folder, string $prefix): string
    {
        return $prefix . strtr(substr($file, strlen("$folder/"), -strlen('.php')), '/', '\\');
    }

    /** The class in `Name::class`. Null for any other expression. */
    public static function namedBy(Expr $expression): ?FullyQualified
    {
        if (!$expression instanceof Expr\ClassConstFetch || !$expression->class instanceof FullyQualified) {
            return null;
        }
        $isName = $expression->name instanceof Identifier && $expression->name->toLowerString() === 'class';

        return $isName ? $expression->class : null;
    }
}
