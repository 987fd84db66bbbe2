<?php

declare(strict_types=1);

namespace DevMcp\Check;

/**
 * Judges what TYPO3 has made of many files, such as the TCA or a site's TypoScript. It is asked in every run.
 *
 * @internal
 */
interface ProjectRule extends Rule
{
    /** @return iterable<Problem> those outside the scope are dropped */
    public function checkProject(Scope $scope): iterable;
}
