<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Context\Location;

/**
 * A use of something that TYPO3 has deprecated, changed or removed.
 *
 * @internal
 */
final readonly class OldApiUse
{
    /**
     * @param string $description a whole sentence
     * @param bool $isRemoved also true for what has changed
     * @param bool $isFatal whether it is gone, and no guard keeps the code from running into it
     * @param string $advice what to write, and the changelog entry that tells more
     */
    public function __construct(
        public Location $at,
        public string $description,
        public bool $isRemoved,
        public bool $isFatal,
        public string $advice,
    ) {}
}
