<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use DevMcp\Bridge\Upgrade\Wizard;

/**
 * The upgrade wizards, which TYPO3 14 has moved from EXT:install to EXT:core.
 *
 * @internal
 */
interface UpgradeWizards
{
    /** @return iterable<Wizard> those that are not marked as done */
    public function notDone(): iterable;
}
