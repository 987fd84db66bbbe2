<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * A backend module as TYPO3 has registered it.
 *
 * @internal
 */
final readonly class Module
{
    /**
     * @param list<string> $aliases
     * @param array<mixed> $position
     * @param list<string> $submodules
     */
    public function __construct(
        public string $identifier,
        public ?string $title,
        public string $parent,
        public string $path,
        public string $access,
        public ?string $extension,
        public array $aliases,
        public ?Location $at,
        public string $workspaces,
        public string $icon,
        public array $position,
        public string $navigation,
        public array $submodules,
    ) {}
}
