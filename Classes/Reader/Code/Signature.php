<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Reader\Code\Outline\SecretValues;

/**
 * A member of a loaded class as it is declared, on one line.
 *
 * @internal
 */
final class Signature
{
    public static function ofMethod(\ReflectionMethod $method): string
    {
        $parameters = implode(', ', array_map(self::ofParameter(...), $method->getParameters()));
        $signature = ($method->isStatic() ? 'static ' : '') . "$method->name($parameters)";
        if ($method->hasReturnType()) {
            $signature .= ": {$method->getReturnType()}";
        }
        if (str_contains((string) $method->getDocComment(), '@deprecated')) {
            $signature .= ' (deprecated)';
        }

        return $signature;
    }

    public static function ofProperty(\ReflectionProperty $property): string
    {
        return ltrim(($property->isReadOnly() ? 'readonly ' : '') . "{$property->getType()} \$$property->name");
    }

    private static function ofParameter(\ReflectionParameter $parameter): string
    {
        // The string form gives a default without evaluating it.
        $code = (string) preg_replace('/^Parameter #\d+ \[ <\w+> | ]$/', '', (string) $parameter);

        return $parameter->isOptional() ? SecretValues::maskIn($code) : $code;
    }
}
