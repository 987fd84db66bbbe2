<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

/**
 * One file of TYPO3's changelog.
 *
 * @internal
 */
final readonly class ChangelogEntry
{
    /**
     * @param string $type Breaking, Deprecation, Feature or Important
     * @param string $version such as 13.0 or 13.4.x
     * @param string $file below the changelog's folder
     */
    public function __construct(
        public string $type,
        public string $version,
        public string $title,
        public ?string $removedIn,
        public string $file,
    ) {}
}
