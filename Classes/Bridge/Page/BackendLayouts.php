<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Page;

use TYPO3\CMS\Backend\View\BackendLayout\BackendLayout;
use TYPO3\CMS\Backend\View\BackendLayoutView;
use TYPO3\CMS\Core\Page\PageLayoutResolver;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds backend layouts as the page module does.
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

    /** Core silently takes the default for a layout that does not exist. */
    public function ofPage(int $uid): ?BackendLayout
    {
        // It is not injected, since most calls need only the identifier.
        return GeneralUtility::makeInstance(BackendLayoutView::class)->getBackendLayoutForPage($uid);
    }
}
