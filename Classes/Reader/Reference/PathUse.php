<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Context\Location;

/**
 * A place that names a file or folder of an extension.
 *
 * @internal
 */
final readonly class PathUse
{
    /**
     * @param string $path below the extension; of a path that is computed, only the folder
     * @param bool $isGuarded whether the code has first asked what is installed
     */
    public function __construct(
        public string $extension,
        public string $path,
        public Location $at,
        public bool $isGuarded,
    ) {}

    public function name(): string
    {
        return "EXT:$this->extension/$this->path";
    }

    public function isFolder(): bool
    {
        return pathinfo($this->path, PATHINFO_EXTENSION) === '';
    }
}
