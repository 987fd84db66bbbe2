<?php

declare(strict_types=1);

namespace DevMcp\Check\Icon;

use DevMcp\Context\Location;

/**
 * A place that names an icon.
 *
 * @internal
 */
final readonly class IconUse
{
    /** @param bool $isGuarded whether the code has first asked what is installed */
    public function __construct(public string $identifier, public Location $at, public bool $isGuarded) {}
}
