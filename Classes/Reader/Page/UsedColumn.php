<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * A column of a page that holds content.
 *
 * @internal
 */
final readonly class UsedColumn
{
    /** @param Layout $layout the page's; pages that share a layout have the same object */
    public function __construct(
        public int $page,
        public int $colPos,
        public int $firstElement,
        public int $elements,
        public Layout $layout,
    ) {}
}
