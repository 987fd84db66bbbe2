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
    /**
     * @param bool $isSwallowed whether the page was rendered all the same
     * @param bool $isQuiet whether it was also logged as less than a warning
     * @param bool $isExpected whether other people's code threw it and caught it on purpose, at no loss to the project
     * @param list<string> $misplaced a sentence for each template that lies just beside where Fluid has looked
     */
    public function __construct(
        public string $class,
        public string $message,
        public ?Location $at,
        public ?Location $template,
        public bool $isSwallowed,
        public bool $isQuiet,
        public bool $isExpected,
        public array $misplaced,
    ) {}
}
