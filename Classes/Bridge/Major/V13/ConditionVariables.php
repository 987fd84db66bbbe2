<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;
use TYPO3\CMS\Frontend\Controller\TypoScriptFrontendController;
use TYPO3\CMS\Frontend\Page\PageInformation;

/**
 * @internal
 */
final class ConditionVariables implements Major\ConditionVariables
{
    public function enter(PageInformation $page): array
    {
        // Its constructor needs a whole request.
        $controller = (new \ReflectionClass(TypoScriptFrontendController::class))->newInstanceWithoutConstructor();
        $controller->id = $page->getId();
        $controller->contentPid = $page->getId();
        $controller->page = $page->getPageRecord();
        $controller->rootLine = $page->getRootLine();
        $GLOBALS['TSFE'] = $controller;

        return ['tsfe' => $controller];
    }

    public function leave(): void
    {
        unset($GLOBALS['TSFE']);
    }
}
