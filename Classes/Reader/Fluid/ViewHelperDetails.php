<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Fluid\ParseFailure;
use DevMcp\Bridge\Fluid\Signature;
use DevMcp\Context\Location;

/**
 * All that is known of one ViewHelper.
 *
 * @internal
 */
final readonly class ViewHelperDetails
{
    /** @param Signature|ParseFailure $signature a failure if it cannot be made */
    public function __construct(
        public ?string $extension,
        public ?Location $at,
        public ?string $summary,
        public ?string $deprecation,
        public Signature|ParseFailure $signature,
    ) {}
}
