<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class TableInspection implements Major\TableInspection
{
    public function isCachedAsTableInfo(): bool
    {
        return true;
    }
}
