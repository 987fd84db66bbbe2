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
        $rows = static function () use ($statement): \Generator {
            while (($row = $statement->fetch(\PDO::FETCH_NUM)) !== false) {
                foreach ($row as $index => $cell) {
                    // SQLite lets a text column hold any bytes, and knows for each cell which it is.
                    $isBlob = is_string($cell) && !mb_check_encoding($cell) && in_array('blob', ($statement->getColumnMeta($index) ?: [])['flags'] ?? [], true);
                    $row[$index] = match (true) {
                        is_resource($cell) => self::bytes((string) stream_get_contents($cell), true),
                        is_string($cell) => self::bytes($cell, $isBlob),
                        default => $cell,
                    };
                }
                yield $row;
            }
        };
        $columns = [];
        for ($index = 0; $index < $statement->columnCount(); $index++) {
            $columns[] = ($statement->getColumnMeta($index) ?: [])['name'] ?? '';
        }
        return new self($columns, $rows(), $statement->rowCount());
    }

    /**
     * TYPO3 keeps JSON and serialised text in binary columns, so these are shown while they are readable.
     */
    public static function bytes(string $cell, bool $inBinaryColumn): string
    {
        $isBinary = str_contains($cell, "\0") || ($inBinaryColumn && (!mb_check_encoding($cell) || preg_match('/[\x01-\x08\x0E-\x1F]/', $cell) === 1));
        return $isBinary ? sprintf('<binary, %d bytes>', strlen($cell)) : $cell;
    }
}
