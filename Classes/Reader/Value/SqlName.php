<?php

declare(strict_types=1);

namespace DevMcp\Reader\Value;

/**
 * A column that a piece of SQL names, such as the `where` of a TypoScript query.
 *
 * @internal
 */
final readonly class SqlName
{
    /** Strings, and words with a part that is filled in later. */
    private const UNKNOWN = '/\'(?:[^\'\\\\]|\\\\.)*+\'|"[^"]*+"|[\w.]*+(?:(?:###.*?###|\{[^{}]*+}|\||[:@])[\w.]*+)+/s';
    private const NAME = '/(?<![\w.])(?:([a-z_]\w*+)\.)?([a-z_]\w*+)(?![.(]|\s+\()/i';
    private const KEYWORDS = [
        'all', 'and', 'any', 'as', 'asc', 'between', 'binary', 'both', 'by', 'case', 'char', 'collate', 'current_date',
        'current_time', 'current_timestamp', 'date', 'day', 'desc', 'distinct', 'div', 'else', 'end', 'escape',
        'exists', 'false', 'first', 'from', 'group', 'having', 'hour', 'ilike', 'in', 'interval', 'is', 'last',
        'leading', 'like', 'limit', 'minute', 'mod', 'month', 'not', 'null', 'nulls', 'offset', 'or', 'order',
        'regexp', 'rlike', 'second', 'separator', 'then', 'trailing', 'true', 'using', 'week', 'when', 'where', 'xor',
        'year',
    ];

    /** @param string|null $table what stands before the dot */
    private function __construct(public ?string $table, public string $column) {}

    /** @return list<self> none if it has a query of its own, whose tables and aliases are not known */
    public static function allIn(string $sql): array
    {
        $sql = (string) preg_replace(['/\{#([\w.]+)}/', '/`/', self::UNKNOWN], ['$1', '', ' 0 '], $sql);
        if (preg_match('/\b(select|join)\b|[\'"{]/i', $sql) === 1) {
            return [];
        }
        $sql = (string) preg_replace('/\b(as|collate|using)\s+\w+/i', '', $sql);
        preg_match_all(self::NAME, $sql, $matches, PREG_SET_ORDER);
        $names = [];
        foreach ($matches as [$whole, $table, $column]) {
            $isKeyword = $column === strtoupper($column) || in_array(strtolower($column), self::KEYWORDS, true);
            if ($table !== '' || !$isKeyword) {
                $names[$whole] = new self($table === '' ? null : $table, $column);
            }
        }

        return array_values($names);
    }

    /** @return list<string> the names that a list of selected fields gives, with or without AS */
    public static function aliasesIn(string $fields): array
    {
        $fields = (string) preg_replace('/\{#|[}`\'"]|\bdistinct\b/i', '', $fields);
        preg_match_all('/[\w)]\s+(\w+)\s*(?:,|$)/', $fields, $matches);

        return $matches[1];
    }
}
