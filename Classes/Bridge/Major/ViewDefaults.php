<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * The variables that TYPO3's own views bring in one major and not in the other.
 *
 * @internal
 */
interface ViewDefaults
{
    /** Whether PAGEVIEW gives the content of the page without a data processor. */
    public function pageViewBringsContent(): bool;

    /** Whether the preview of a content element has each column of its row as a variable. */
    public function previewSpreadsRow(): bool;

    /** @return list<string> what the view of a backend module has before its controller assigns anything */
    public function moduleVariables(): array;
}
