<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Location;

/**
 * A set that no site can use.
 *
 * @internal
 */
final readonly class InvalidSet
{
    /**
     * @param string $name empty if its config.yaml cannot be parsed
     * @param Location|null $at its folder, or the line that cannot be parsed
     */
    public function __construct(public string $name, public string $reason, public ?Location $at) {}
}
