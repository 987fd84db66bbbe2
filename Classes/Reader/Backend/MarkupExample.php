<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Location;

/**
 * A piece of markup from EXT:styleguide.
 *
 * @internal
 */
final readonly class MarkupExample
{
    public function __construct(public string $markup, public string $file, public int $line) {}

    public function at(): Location
    {
        return Location::inFile($this->file, $this->line);
    }
}
