<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

/**
 * Reads a `displayCond`: one rule, or lists of them under `AND` and `OR`, nested to any depth.
 *
 * @internal
 */
final class DisplayCondition
{
    /** Such as `FIELD:a:=:1 AND (FIELD:b:=:1 OR FIELD:c:=:1)`. */
    public static function describe(mixed $condition, string $operator = 'AND'): string
    {
        if (!is_array($condition)) {
            return trim(FieldSummary::text($condition));
        }
        $operands = [];
        foreach ($condition as $key => $operand) {
            $text = self::describe($operand, is_string($key) ? strtoupper($key) : 'AND');
            $operands[] = is_array($operand) && count($condition) > 1 ? "($text)" : $text;
        }

        return implode(" $operator ", $operands);
    }

    /** @return list<string> the fields of the same record that it compares */
    public static function fieldsIn(mixed $condition): array
    {
        preg_match_all('/\bFIELD:(\w+):/', self::describe($condition), $matches);

        return $matches[1];
    }
}
