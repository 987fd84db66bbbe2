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
    /**
     * @param string $path that a constant is assigned to, or that is the target of a copy
     * @param bool $applies false for such an assignment inside a condition that does not hold
     * @param string|null $nearest of the paths that exist at that point, the one most like the source of a copy
     */
    public function __construct(
        public SlipKind $kind,
        public Location $at,
        public string $subject,
        public string $path = '',
        public bool $applies = true,
        public ?string $nearest = null,
    ) {}
}
