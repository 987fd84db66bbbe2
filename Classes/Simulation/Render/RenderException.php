<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Context\Location;

/**
 * An exception that a render threw or logged.
 *
 * @internal
 */
final readonly class RenderException
{
    /** @param bool $isSwallowed whether the page was rendered all the same */
    public function __construct(
        public string $class,
        public string $message,
        public ?Location $at,
        public ?Location $template,
        public bool $isSwallowed,
    ) {}
}
