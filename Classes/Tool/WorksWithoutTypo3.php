<?php

declare(strict_types=1);

namespace DevMcp\Tool;

use DevMcp\Context\Installation;

/**
 * A built-in tool that needs only files, and so answers while TYPO3 does not boot.
 *
 * @internal
 */
interface WorksWithoutTypo3
{
    public static function withoutTypo3(Installation $installation): BuiltInTool;
}
