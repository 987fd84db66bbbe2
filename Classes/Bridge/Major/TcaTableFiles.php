<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * The files directly in Configuration/TCA/.
 *
 * @internal
 */
interface TcaTableFiles
{
    /** Whether what they write into the global TCA is kept, besides what they return. */
    public function canChangeOtherTables(): bool;
}
