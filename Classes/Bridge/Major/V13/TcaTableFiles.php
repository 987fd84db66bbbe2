<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;

/**
 * @internal
 */
final class TcaTableFiles implements Major\TcaTableFiles
{
    public function canChangeOtherTables(): bool
    {
        return true;
    }
}
