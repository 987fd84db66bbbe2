<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

/**
 * A record type of a table, or a select item of a field.
 *
 * @internal
 */
final readonly class Choice
{
    /** @param string|null $addedBy the extension, unless it is that of the table or field */
    public function __construct(
        public mixed $value,
        public ?string $label,
        public ?string $addedBy,
        public mixed $group = null,
    ) {}
}
