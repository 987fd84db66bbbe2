<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Native\Core;

/**
 * The core's search over things that have names. An index is built at its first use and goes with the template.
 *
 * @internal
 */
final readonly class Lookup
{
    private const PAGE = 10;

    public function __construct(private Installation $installation) {}

    /**
     * @template T of object
     * @param Catalog<T> $catalog
     * @param bool $loosely for a sentence that says more than any one thing holds
     * @return Hits<T>
     */
    public function search(
        Catalog $catalog,
        string $query,
        int $offset = 0,
        ?string $group = null,
        bool $loosely = false,
    ): Hits {
        $question = ['query' => $query, 'offset' => $offset, 'group' => $group, 'loosely' => $loosely];
        $found = $this->ask($catalog, $question);
        $class = $catalog->itemClass();
        $hits = [];
        foreach ($found['hits'] as $hit) {
            $hits[] = new Hit(new $class(...$hit['data']), $hit['score']);
        }

        return new Hits($found['total'], $hits, $found['nearest']);
    }

    /**
     * @template T of object
     * @param Catalog<T> $catalog
     * @param list<string> $names
     * @return list<NameVerdict<T>> one for each name
     */
    public function byNames(Catalog $catalog, array $names): array
    {
        $class = $catalog->itemClass();
        $verdicts = [];
        foreach ($this->ask($catalog, ['names' => $names, 'offset' => 0])['hits'] as $index => $hit) {
            $item = $hit['data'] === null ? null : new $class(...$hit['data']);
            $verdicts[] = new NameVerdict($names[$index], $item, $hit['nearest']);
        }

        return $verdicts;
    }

    /**
     * @template T of object
     * @param Catalog<T> $catalog
     * @param array<string, mixed> $question as `src/search/lookup.rs` defines it
     * @return array<string, mixed>
     */
    private function ask(Catalog $catalog, array $question): array
    {
        $question['limit'] = self::PAGE;
        if ($this->installation->generation !== null) {
            $question['file'] = $this->installation->generation . '/index-' . hash('xxh3', $catalog::class);
        }
        $found = Core::call('lookup', $question);
        if ($found !== null) {
            return $found;
        }
        $question['things'] = iterator_to_array($catalog->things(), false);

        return Core::call('lookup', $question);
    }
}
