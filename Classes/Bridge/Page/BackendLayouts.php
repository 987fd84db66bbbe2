<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Page;

use TYPO3\CMS\Core\Page\PageLayoutResolver;

/**
 * Tells which backend layout a page has or inherits.
 *
 * @internal
 */
final readonly class BackendLayouts
{
    public function __construct(private PageLayoutResolver $resolver) {}

    /** @param list<array<string, mixed>> $rootline from the page upwards */
    public function identifier(array $rootline): string
    {
        return $this->resolver->getLayoutIdentifierForPage($rootline[0], $rootline);
    }
}
