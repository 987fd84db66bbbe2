<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * How core learns the columns of a table.
 *
 * @internal
 */
interface TableInspection
{
    /** Whether core looks for a TableInfo in its runtime cache before it asks Doctrine. */
    public function isCachedAsTableInfo(): bool;
}
