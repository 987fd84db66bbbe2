<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

/**
 * A field in the YAML of a Content Block, with the column that stores it.
 *
 * @internal
 */
final readonly class BlockField
{
    /** @param string $identifier inside a collection: collection.field */
    public function __construct(
        public string $identifier,
        public string $type,
        public string $table,
        public string $column,
        public bool $usesExistingColumn,
        public string $details,
    ) {}
}
