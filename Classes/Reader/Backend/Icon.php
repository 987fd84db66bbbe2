<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Location;

/**
 * An icon as the lookup keeps it.
 *
 * @internal
 */
final readonly class Icon
{
    /**
     * @param string $source its file, or "core" for one of TYPO3's own set
     * @param string|null $deprecated "yes", or what to use in its place
     * @param string|null $file the Icons.php that declares it
     * @param string|null $missingOption what its registration lacks, so that drawing it throws
     */
    public function __construct(
        public string $identifier,
        public string $source,
        public ?string $aliasOf = null,
        public ?string $deprecated = null,
        public ?string $file = null,
        public ?int $line = null,
        public ?string $missingOption = null,
    ) {}

    public function at(): ?Location
    {
        return $this->file === null ? null : Location::inFile($this->file, $this->line);
    }
}
