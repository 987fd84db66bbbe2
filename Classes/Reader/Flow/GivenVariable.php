<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Shape\Shape;

/**
 * A variable that a file has when it begins.
 *
 * @internal
 */
final readonly class GivenVariable
{
    public function __construct(public string $name, public Shape $shape, public ?Location $origin) {}
}
