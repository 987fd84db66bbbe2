<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The changelog of the installed EXT:core, which the Rust core indexes and ranks.
 *
 * @phpstan-type Entry array{type: string, version: string, title: string, removedIn: ?string, file: string}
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

    /**
     * @return array{total: int, entries: list<Entry>, migration: ?string, description: ?string, versions: list<string>}
     */
    public function search(?string $query, int $limit, int $offset = 0, ?string $type = null, ?string $version = null): array
    {
        $store = $this->installation->store ?? throw new Failure((string) $this->installation->bootError());
        return Core::call('changelog.search', ['folder' => $this->folder(), 'store' => $store, 'kind' => $type] + compact('query', 'version', 'offset', 'limit'));
    }
}
