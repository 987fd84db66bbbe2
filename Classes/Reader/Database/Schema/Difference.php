<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

/**
 * One way in which a table is not as the project defines it.
 *
 * @internal
 */
final readonly class Difference
{
    /**
     * @param string $name of the table, column or index
     * @param bool $isMendedBySetup false for what nothing defines, since `extension:setup` drops nothing
     */
    public function __construct(public string $name, public string $description, public bool $isMendedBySetup) {}
}
