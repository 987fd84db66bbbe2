<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

/**
 * The address of a page in one language.
 *
 * @internal
 */
final readonly class PageUrl
{
    public function __construct(public int $language, public string $url, public ?string $whyNotShown) {}
}
