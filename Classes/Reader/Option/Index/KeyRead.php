<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Index;

use DevMcp\Context\Location;

/**
 * A place in the project's or the installed code that reads a key.
 *
 * @internal
 */
final readonly class KeyRead
{
    /**
     * @param string $package an extension key, or the folder of own code that is no extension
     * @param string $file below the package's folder
     */
    public function __construct(
        public Access $access,
        public string $package,
        public string $file,
        public Location $at,
    ) {}

    /** Without its namespace. */
    public function className(): string
    {
        return basename($this->file, '.php');
    }
}
