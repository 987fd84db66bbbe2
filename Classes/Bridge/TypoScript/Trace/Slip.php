<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Context\Location;

/**
 * A statement that core passes over in silence.
 *
 * @internal
 */
final readonly class Slip
{
    public function __construct(public SlipKind $kind, public Location $at, public string $subject) {}
}
