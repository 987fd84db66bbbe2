<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * @internal
 */
final readonly class Subpage
{
    /** @param list<string> $states why it is not shown, or not in menus */
    public function __construct(
        public int $uid,
        public int $parent,
        public string $title,
        public string $slug,
        public array $states,
    ) {}
}
