<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

/**
 * A table in the list of all tables.
 *
 * @internal
 */
final readonly class TableEntry
{
    public function __construct(public string $name, public ?string $title, public ?string $extension) {}
}
