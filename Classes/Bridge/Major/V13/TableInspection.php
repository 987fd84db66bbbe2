<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;
use TYPO3\CMS\Core\Database\Schema\Information\TableInfo;

/**
 * @internal
 */
final class TableInspection implements Major\TableInspection
{
    public function isCachedAsTableInfo(): bool
    {
        // It came with 13.4.19.
        return class_exists(TableInfo::class);
    }
}
