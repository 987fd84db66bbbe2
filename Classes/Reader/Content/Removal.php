<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Location;

/**
 * The option in TSconfig that takes a content type out of the form.
 *
 * @internal
 */
final readonly class Removal
{
    /** @param 'keepItems'|'removeItems' $option */
    public function __construct(public string $option, public ?Location $at) {}
}
