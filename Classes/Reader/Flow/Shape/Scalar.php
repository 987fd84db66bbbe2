<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * A text, a number or a truth value.
 *
 * @internal
 */
final readonly class Scalar implements Shape
{
    /** @param list<string>|null $values all that it can be; null if they are not known */
    public function __construct(public ?array $values = null) {}

    /** @return list<string>|null null unless the shape is one of some known texts */
    public static function valuesOf(?Shape $shape): ?array
    {
        return $shape instanceof self ? $shape->values : null;
    }

    /** Null unless the shape is one known text. */
    public static function valueOf(?Shape $shape): ?string
    {
        $values = self::valuesOf($shape) ?? [];

        return count($values) === 1 ? $values[0] : null;
    }

    public function member(string $name, Facts $facts): ?Shape
    {
        return null;
    }

    public function names(Facts $facts): array
    {
        return [];
    }

    public function isExact(Facts $facts): bool
    {
        return true;
    }

    public function describe(): string
    {
        return 'a plain value';
    }
}
