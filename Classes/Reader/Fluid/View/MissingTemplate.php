<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\View;

use DevMcp\Context\Location;

/**
 * A `templateName` that none of its object's root paths has.
 *
 * @internal
 */
final readonly class MissingTemplate
{
    /** @param string $object its path in TypoScript */
    public function __construct(public string $name, public string $object, public ?Location $at) {}
}
