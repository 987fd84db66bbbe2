<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

/**
 * A method as it is declared, in one line.
 *
 * @internal
 */
final class Signature
{
    public static function of(\ReflectionMethod $method): string
    {
        $parameters = array_map(self::parameter(...), $method->getParameters());
        return ($method->isStatic() ? 'static ' : '') . $method->getName() . '(' . implode(', ', $parameters) . ')'
            . ($method->hasReturnType() ? ': ' . $method->getReturnType() : '')
            . (str_contains((string) $method->getDocComment(), '@deprecated') ? ' (deprecated)' : '');
    }

    private static function parameter(\ReflectionParameter $parameter): string
    {
        // The string form gives a default without evaluating it.
        return (string) preg_replace('/^Parameter #\d+ \[ <\w+> | ]$/', '', (string) $parameter);
    }
}
