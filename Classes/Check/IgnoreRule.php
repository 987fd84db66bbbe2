<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Check\Ignore\Ignores;

/**
 * Judges the wishes to silence findings, after all other rules have run.
 *
 * @internal
 */
interface IgnoreRule extends Rule
{
    /** @return iterable<Problem> */
    public function checkIgnores(Ignores $ignores, Scope $scope): iterable;
}
