<?php

declare(strict_types=1);

namespace DevMcp\Reader\Database\Schema;

/**
 * How a table of the database stands to what the project defines.
 *
 * @internal
 */
enum TableState
{
    case Present;
    case Missing;
    case NotDefined;
}
