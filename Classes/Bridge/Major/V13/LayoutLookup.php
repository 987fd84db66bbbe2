<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;
use TYPO3\CMS\Backend\View\BackendLayout\BackendLayout;
use TYPO3\CMS\Backend\View\BackendLayoutView;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @internal
 */
final class LayoutLookup implements Major\LayoutLookup
{
    public function ofPage(int $uid): ?BackendLayout
    {
        // It is not injected, since most calls find the layout in the memo.
        return GeneralUtility::makeInstance(BackendLayoutView::class)->getBackendLayoutForPage($uid);
    }
}
