<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * @internal
 */
final class Lean
{
    /**
     * The fields without those that say nothing.
     *
     * @template K of array-key
     * @param array<K, mixed> $fields
     * @return array<K, mixed>
     */
    public static function of(array $fields): array
    {
        return array_filter($fields, self::saysSomething(...));
    }

    public static function saysSomething(mixed $value): bool
    {
        if ($value instanceof Table) {
            return $value->rows !== [];
        }

        return $value !== null && $value !== '' && $value !== [];
    }
}
