<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use TYPO3\CMS\Backend\View\BackendLayout\BackendLayout;

/**
 * Loads the backend layout of a page as the page module does.
 *
 * @internal
 */
interface LayoutLookup
{
    /** Core silently takes the default for a layout that does not exist. Only TYPO3 13 may find none at all. */
    public function ofPage(int $uid): ?BackendLayout;
}
