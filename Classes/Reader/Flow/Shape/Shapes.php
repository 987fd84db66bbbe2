<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * @internal
 */
final class Shapes
{
    /** The shape of a value that is one of these. */
    public static function join(Shape ...$shapes): Shape
    {
        return array_reduce($shapes, self::either(...), new Nothing());
    }

    private static function either(Shape $a, Shape $b): Shape
    {
        return match (true) {
            $a === $b, $b instanceof Nothing => $a,
            $a instanceof Nothing => $b,
            $a instanceof Scalar && $b instanceof Scalar => self::eitherScalar($a, $b),
            $a instanceof ListOf && $b instanceof ListOf
                => new ListOf(self::either($a->element, $b->element), $a->mayHaveNames || $b->mayHaveNames),
            $a instanceof Fields && $a->isEmpty() => $b instanceof Scalar ? new Unknown() : $b,
            $b instanceof Fields && $b->isEmpty() => $a instanceof Scalar ? new Unknown() : $a,
            $a instanceof Fields || $b instanceof Fields => self::eitherArray(Fields::around($a), Fields::around($b)),
            $a instanceof Row && $b instanceof Row && $a->table === $b->table
                => new Row($a->table, $a->isRaw && $b->isRaw),
            $a == $b => $a,
            $a instanceof Instance && $b instanceof Instance && $a->class === $b->class => new Instance($a->class),
            default => new Unknown(),
        };
    }

    private static function eitherScalar(Scalar $a, Scalar $b): Scalar
    {
        if ($a->values === null || $b->values === null) {
            return new Scalar();
        }

        return new Scalar(array_values(array_unique([...$a->values, ...$b->values])));
    }

    private static function eitherArray(Fields $a, Fields $b): Fields
    {
        $members = $a->members + $b->members;
        foreach ($members as $key => $member) {
            $members[$key] = self::either(self::written($a, $key, $member), self::written($b, $key, $member));
        }
        if ($a->base === null || $b->base === null) {
            return new Fields($members, $a->base ?? $b->base);
        }

        return new Fields($members, self::either($a->base, $b->base));
    }

    /** A key that only the other array is known to have may hold anything in an open one. */
    private static function written(Fields $array, int|string $key, Shape $otherwise): Shape
    {
        return $array->members[$key] ?? ($array->base instanceof Unknown ? new Unknown() : $otherwise);
    }
}
