<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Database;

/**
 * The names of the tables, columns and indexes that the TCA and the ext_tables.sql files ask for.
 *
 * @internal
 */
final readonly class Outline
{
    /**
     * @param array<string, list<string>> $columns by table
     * @param array<string, array<string, list<string>>> $indexes the columns of each index, by table and name
     * @param string|null $syntaxError set if an ext_tables.sql cannot be parsed, and then nothing else is known
     */
    public function __construct(
        public array $columns = [],
        public array $indexes = [],
        public ?string $syntaxError = null,
    ) {}
}
