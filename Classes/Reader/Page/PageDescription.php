<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * A page in one language, as far as the caller may see it.
 *
 * @internal
 */
final readonly class PageDescription
{
    /**
     * @param int $uid in the default language
     * @param string|null $note set for shortcuts, links, mount points and borrowed content
     * @param array<int, string> $above the titles of the pages above it by uid, from the top
     * @param list<PageUrl> $urls
     * @param list<ContentElement> $content
     */
    public function __construct(
        public int $uid,
        public string $title,
        public ?string $site,
        public ?int $language,
        public ?string $whyNotShown,
        public ?string $note,
        public array $above,
        public array $urls,
        public Layout $layout,
        public array $content,
    ) {}
}
