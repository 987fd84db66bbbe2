<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use Psr\Http\Message\UriInterface;
use TYPO3\CMS\Core\Routing\PageArguments;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * What a URL comes to.
 *
 * @internal
 */
final readonly class Route
{
    /**
     * @param string|null $failure the step at which routing fails, and why
     * @param list<string> $enhancers those that the match needs
     */
    public function __construct(
        public UriInterface $uri,
        public ?Site $site = null,
        public ?SiteLanguage $language = null,
        public ?PageArguments $page = null,
        public array $enhancers = [],
        public ?string $failure = null,
    ) {}
}
