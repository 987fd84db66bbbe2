<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

/**
 * One page of the entries that match a search of the changelog.
 *
 * @internal
 */
final readonly class ChangelogHits
{
    /**
     * @param list<ChangelogEntry> $entries best first
     * @param string|null $migration that section of the first entry, if it is a clear best hit
     * @param string|null $description the same, for an entry without a migration
     * @param list<string> $versions if nothing matches, those that the changelog covers, newest first
     */
    public function __construct(
        public int $total,
        public array $entries,
        public ?string $migration,
        public ?string $description,
        public array $versions,
    ) {}
}
