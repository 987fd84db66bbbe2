<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class ModuleRoute
{
    /**
     * @param list<string> $methods those of HTTP; none for all
     * @param Location|null $at that of the target
     */
    public function __construct(
        public string $name,
        public string $path,
        public array $methods,
        public string $target,
        public ?Location $at,
    ) {}
}
