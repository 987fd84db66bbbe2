<?php

declare(strict_types=1);

namespace DevMcp\Check\Page;

use DevMcp\Context\Location;

/**
 * The uid of a page that a file names.
 *
 * @internal
 */
final readonly class PageReference
{
    /** @param bool $isInSite whether the file belongs to a site's configuration, and so to this database */
    public function __construct(public int $uid, public Location $at, public bool $isInSite) {}
}
