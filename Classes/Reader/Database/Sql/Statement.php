<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Sql;

/**
 * A CREATE TABLE statement of an ext_tables.sql.
 *
 * @internal
 */
final readonly class Statement
{
    /**
     * @param string $text as core hands it to its parser: the trimmed lines, joined with spaces
     * @param non-empty-array<int, int> $lines the number of each line, by its offset in the text
     */
    public function __construct(public string $text, private array $lines) {}

    public function lineAt(int $offset): int
    {
        $found = $this->lines[0];
        foreach ($this->lines as $start => $line) {
            if ($start > $offset) {
                break;
            }
            $found = $line;
        }

        return $found;
    }

    /** Only the last statement of a file can lack its semicolon. */
    public function isClosed(): bool
    {
        return str_ends_with($this->text, ';');
    }
}
