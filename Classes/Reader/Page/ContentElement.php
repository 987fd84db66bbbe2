<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * A content element on a page.
 *
 * @internal
 */
final readonly class ContentElement
{
    /**
     * @param string|null $header null if the caller may not read it
     * @param int|null $parent the record that it belongs to, such as a container
     * @param list<string> $whyNotShown
     */
    public function __construct(
        public int $uid,
        public int $colPos,
        public string $type,
        public ?string $header,
        public int $language,
        public ?int $parent,
        public array $whyNotShown,
    ) {}
}
