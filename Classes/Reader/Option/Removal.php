<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option;

/**
 * The entry of TYPO3's changelog that took a key away.
 *
 * @internal
 */
final readonly class Removal
{
    /**
     * @param string $file below the changelog's folder
     * @param string|null $migration the beginning of that section, as plain text
     * @param list<string> $replacement the path of the global option that the entry puts in its place
     */
    public function __construct(
        public string $version,
        public string $title,
        public string $file,
        public ?string $migration,
        public array $replacement = [],
    ) {}

    /** The fix of a finding. */
    public function advice(): string
    {
        $entry = 'See ' . basename($this->file, '.rst') . " in the changelog of $this->version.";
        if ($this->replacement !== []) {
            return 'Use ' . implode('/', $this->replacement) . " instead. $entry";
        }

        return $this->migration === null ? "Remove it. $entry" : "$this->migration $entry";
    }
}
