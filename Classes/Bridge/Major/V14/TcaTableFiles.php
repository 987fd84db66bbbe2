<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class TcaTableFiles implements Major\TcaTableFiles
{
    public function canChangeOtherTables(): bool
    {
        return false;
    }
}
