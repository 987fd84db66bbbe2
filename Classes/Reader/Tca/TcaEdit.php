<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Context\Location;

/**
 * One step in the history of a part of the TCA.
 *
 * @internal
 */
final readonly class TcaEdit
{
    /** @param Location $at with a line only where that is certain */
    public function __construct(public bool $isAddition, public ?string $extension, public Location $at) {}
}
