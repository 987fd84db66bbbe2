<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

/**
 * A field in the list of a table or a record type.
 *
 * @internal
 */
final readonly class FieldEntry
{
    /**
     * @param string|null $type null if a form lists the field, but no column defines it
     * @param string|null $addedBy the extension, unless it is the table's
     * @param string|null $opensTab the title of the tab that begins with this field
     */
    public function __construct(
        public string $name,
        public ?string $type,
        public ?string $label,
        public string $details,
        public ?string $addedBy,
        public ?string $opensTab,
        public ?string $palette,
    ) {}
}
