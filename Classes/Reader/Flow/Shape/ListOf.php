<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * Values of one shape, to loop over.
 *
 * @internal
 */
final readonly class ListOf implements Shape
{
    /** What ObjectStorage and a query's result have getters for. */
    private const GETTERS = ['array', 'query', 'info', 'position', 'hash', 'iterator'];

    /** @param bool $mayHaveNames whether its keys may be other than numbers */
    public function __construct(public Shape $element, public bool $mayHaveNames = false) {}

    /** What a loop over the shape gives. */
    public static function elementOf(Shape $shape): Shape
    {
        if ($shape instanceof Fields && $shape->base === null) {
            return Shapes::join(...array_values($shape->members));
        }

        return $shape instanceof self ? $shape->element : new Unknown();
    }

    public function member(string $name, Facts $facts): ?Shape
    {
        if (is_numeric($name) || $name === 'first') {
            return $this->element;
        }

        return $this->mayHaveNames || in_array($name, self::GETTERS, true) ? new Unknown() : null;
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
        $isVague = $this->element instanceof Unknown || $this->element instanceof Nothing;

        return $isVague ? 'a list' : "a list (each {$this->element->describe()})";
    }
}
