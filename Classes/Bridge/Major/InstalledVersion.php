<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use TYPO3\CMS\Core\Information\Typo3Version;

/**
 * The version of TYPO3 as a value to show or to compare with data. Code that behaves differently on another major
 * does not ask here: see Major.
 *
 * @internal
 */
final class InstalledVersion
{
    /** Such as 13.4.20. */
    public static function full(): string
    {
        return (new Typo3Version())->getVersion();
    }

    /** Such as 13.4. */
    public static function branch(): string
    {
        return (new Typo3Version())->getBranch();
    }

    public static function major(): int
    {
        return (new Typo3Version())->getMajorVersion();
    }
}
