<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Context\Location;

/**
 * An `f:render` that lists the arguments which it hands over.
 *
 * @internal
 */
final readonly class Call
{
    /** @param string $target such as "the partial Card" */
    public function __construct(public Location $at, public string $target) {}
}
