<?php

declare(strict_types=1);

namespace DevMcp\Check\Database;

use DevMcp\Context\Location;

/**
 * A table or a column in one of the project's ext_tables.sql.
 *
 * @internal
 */
final readonly class Declaration
{
    /** @param string $name such as `pages` or `pages.title` */
    public function __construct(public string $name, public Location $at) {}
}
