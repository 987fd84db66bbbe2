<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class TableDescription
{
    /**
     * @param list<FieldEntry> $fields
     * @param list<Choice> $types
     * @param array<mixed> $control the `ctrl` section, without what is given elsewhere
     * @param array<list<string>> $palettes the fields of each
     */
    public function __construct(
        public TableEntry $table,
        public ?Location $at,
        public array $fields,
        public array $types,
        public array $control,
        public array $palettes,
    ) {}
}
