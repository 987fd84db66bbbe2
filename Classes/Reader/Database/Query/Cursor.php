<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Query;

/**
 * The result of a statement, not yet read.
 *
 * @internal
 */
final readonly class Cursor
{
    /**
     * @param list<string> $columns none for a statement that returns no rows
     * @param \Iterator<list<mixed>> $rows
     */
    public function __construct(public array $columns, public \Iterator $rows, public int $affected = 0) {}

    public static function ofPdo(\PDOStatement $statement): self
    {
        $columns = [];
        for ($index = 0; $index < $statement->columnCount(); $index++) {
            $columns[] = $statement->getColumnMeta($index)['name'] ?? '';
        }

        return new self($columns, self::rowsOf($statement), $statement->rowCount());
    }

    /** TYPO3 keeps JSON and serialised text in binary columns, so these are shown while they are readable. */
    public static function bytes(string $cell, bool $inBinaryColumn): string
    {
        $isBinary = str_contains($cell, "\0") || ($inBinaryColumn && !self::isReadable($cell));

        return $isBinary ? sprintf('<binary, %d bytes>', strlen($cell)) : $cell;
    }

    private static function isReadable(string $bytes): bool
    {
        return mb_check_encoding($bytes) && preg_match('/[\x01-\x08\x0E-\x1F]/', $bytes) !== 1;
    }

    /** @return \Generator<list<mixed>> */
    private static function rowsOf(\PDOStatement $statement): \Generator
    {
        for ($row = $statement->fetch(\PDO::FETCH_NUM); $row !== false; $row = $statement->fetch(\PDO::FETCH_NUM)) {
            foreach ($row as $index => $cell) {
                if (is_string($cell)) {
                    $row[$index] = self::bytes($cell, !mb_check_encoding($cell) && self::isBlob($statement, $index));
                } elseif (is_resource($cell)) {
                    $row[$index] = self::bytes((string) stream_get_contents($cell), true);
                }
            }
            yield $row;
        }
    }

    /** SQLite lets a text column hold any bytes, and knows for each cell of the current row which it is. */
    private static function isBlob(\PDOStatement $statement, int $index): bool
    {
        return in_array('blob', $statement->getColumnMeta($index)['flags'] ?? [], true);
    }
}
