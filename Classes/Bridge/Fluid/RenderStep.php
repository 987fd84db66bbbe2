<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

/**
 * A file that Fluid was rendering, and what it was doing there.
 *
 * @internal
 */
final readonly class RenderStep
{
    /**
     * @param string|null $file null while Fluid parses, since a trace does not tell which file
     * @param string|null $viewHelper the class of the one that was running
     * @param string|null $partial the name of the one that the file was rendering
     * @param string|null $variable the path of the one that was being read
     */
    public function __construct(
        public ?string $file,
        public ?string $viewHelper = null,
        public ?string $partial = null,
        public ?string $variable = null,
    ) {}
}
