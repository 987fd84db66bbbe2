<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;
use TYPO3\CMS\Frontend\Page\PageInformation;

/**
 * @internal
 */
final class ConditionVariables implements Major\ConditionVariables
{
    public function enter(PageInformation $page): array
    {
        return [];
    }

    public function leave(): void {}
}
