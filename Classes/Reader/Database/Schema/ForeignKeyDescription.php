<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

use Doctrine\DBAL\Schema\ForeignKeyConstraint;

/**
 * @internal
 */
final readonly class ForeignKeyDescription
{
    /**
     * @param list<string> $columns
     * @param list<string> $foreignColumns
     */
    private function __construct(
        public array $columns,
        public string $foreignTable,
        public array $foreignColumns,
        public ?string $onDelete,
    ) {}

    public static function of(ForeignKeyConstraint $key): self
    {
        return new self(
            array_values($key->getUnquotedLocalColumns()),
            trim($key->getForeignTableName(), '"`'),
            array_values($key->getUnquotedForeignColumns()),
            $key->onDelete(),
        );
    }
}
