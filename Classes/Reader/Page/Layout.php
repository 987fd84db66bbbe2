<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * The backend layout of a page.
 *
 * @internal
 */
final readonly class Layout
{
    /** @param array<int, ?string> $columns their names by colPos; those of the default if the layout does not exist */
    public function __construct(public string $identifier, public bool $exists, public array $columns) {}

    public function hasColumn(int $colPos): bool
    {
        return array_key_exists($colPos, $this->columns);
    }
}
