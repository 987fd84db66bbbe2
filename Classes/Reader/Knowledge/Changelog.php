<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The changelog of the installed EXT:core, which the Rust core indexes and ranks.
 *
 * @internal
 */
final readonly class Changelog
{
    public function __construct(private Installation $installation) {}

    public function folder(): string
    {
        return $this->installation->project->corePath() . '/Documentation/Changelog';
    }

    /** @param string|null $query null for the newest entries */
    public function find(
        ?string $query,
        int $limit,
        int $offset = 0,
        ?string $type = null,
        ?string $version = null,
    ): ChangelogHits {
        $found = Core::call('changelog.search', [
            'folder' => $this->folder(),
            'store' => $this->installation->store ?? throw new Failure((string) $this->installation->bootError()),
            'query' => $query,
            'kind' => $type,
            'version' => $version,
            'offset' => $offset,
            'limit' => $limit,
        ]);
        $entries = [];
        foreach ($found['entries'] as $entry) {
            $entries[] = new ChangelogEntry(...$entry);
        }

        return new ChangelogHits(
            $found['total'],
            $entries,
            $found['migration'],
            $found['description'],
            $found['versions'],
        );
    }

    /** The entry's reStructuredText. */
    public function textOf(ChangelogEntry $entry): string
    {
        return (string) @file_get_contents($this->folder() . "/$entry->file");
    }

    /** That section of the entry as plain text, if it has one. */
    public function migrationOf(ChangelogEntry $entry): ?string
    {
        return Core::call('changelog.migration', $this->folder() . "/$entry->file");
    }
}
