<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use TYPO3\CMS\Frontend\Page\PageInformation;

/**
 * What the frontend's conditions can ask for in one major only.
 *
 * @internal
 */
interface ConditionVariables
{
    /**
     * It may also set global variables, until leave() is called.
     *
     * @return array<string, mixed>
     */
    public function enter(PageInformation $page): array;

    public function leave(): void;
}
