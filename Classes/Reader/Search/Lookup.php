<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Runtime\Package;

/**
 * The core's search over things that have names. An index is built at its first use and goes with the template.
 *
 * @phpstan-type Thing array{names: list<string>, title: string, body?: string, groups?: list<string>, weight?: float, data: mixed}
 * @phpstan-type Found array{total: int, hits: list<array{score: float, data: mixed, nearest: list<string>}>, nearest: list<string>}
 *
 * @internal
 */
final readonly class Lookup
{
    private const PAGE = 10;

    public function __construct(private Installation $installation) {}

    /**
     * @param \Closure(): iterable<Thing> $things
     * @param array<string, mixed> $question as `src/search/lookup.rs` defines it
     * @return Found
     */
    public function ask(string $kind, \Closure $things, array $question): array
    {
        $question += ['file' => $this->installation->generation === null ? null : "{$this->installation->generation}/index-$kind", 'offset' => 0, 'limit' => self::PAGE];

        return Core::call('lookup', $question) ?? Core::call('lookup', $question + ['things' => iterator_to_array($things(), false)]);
    }

    /**
     * What the lookup tools share: matches for `query`, or a verdict on each name in the argument $list.
     *
     * @param \Closure(): iterable<Thing> $things
     * @param (\Closure(array<string, mixed>): array<string, mixed>)|null $complete
     * @return array<string, mixed>
     */
    public function answer(string $kind, \Closure $things, Arguments $arguments, string $list, ?string $group = null, ?\Closure $complete = null): array
    {
        [$query, $names] = [$arguments->text('query'), $arguments->texts($list)];
        if (($query === null) === ($names === [])) {
            throw new Failure("Give either query or $list.");
        }
        if (!$this->installation->project->hasTypo3()) {
            throw new Failure((string) $this->installation->bootError());
        }
        $found = $this->ask($kind, $things, ['query' => $query, 'names' => $names, 'group' => $group, 'offset' => $arguments->number('offset') ?? 0]);
        $complete ??= static fn(array $data): array => $data;
        $answer = $this->installation->failure === null ? [] : ['source' => 'files', 'bootError' => $this->installation->bootError() . ' This answer has only what files tell.'];
        if ($query === null) {
            $known = array_filter(array_column($found['hits'], 'data'));
            $unknown = array_map(static fn(string $name, array $hit): ?array => $hit['data'] === null ? ['name' => Core::shorten($name, 300), 'nearest' => array_slice($hit['nearest'], 0, 3)] : null, $names, $found['hits']);

            return ['found' => count($known) === count($names), ...$answer, 'unknown' => Table::of(array_filter($unknown)), 'matches' => Table::of(array_map($complete, $known))];
        }
        if ($found['total'] === 0) {
            throw (new Miss("Nothing matches \"$query\". Queries are in English."))->with($answer + ['nearest' => $found['nearest']]);
        }
        $rows = array_map(static fn(array $hit): array => $complete($hit['data']) + ['score' => $hit['score']], $found['hits']);

        return [...$answer, 'total' => $found['total'], 'nearest' => $found['nearest'] ?: null, 'matches' => Table::of($rows)];
    }

    /**
     * @param array<string, mixed> $answer
     * @return array<string, mixed>
     */
    public static function fit(array $answer, Arguments $arguments): array
    {
        return isset($answer['total']) ? Paging::fitWindow($answer, 'matches', $arguments, $answer['total']) : Paging::fit($answer, ['unknown', 'matches'], $arguments);
    }

    /** @return array<string, Field> */
    public static function fields(string $matches): array
    {
        return [
            'bootError' => Field::text('Set while TYPO3 does not boot or is not set up.'),
            'total' => Field::number('How many match the query.'),
            'unknown' => Field::table('The names that do not exist, each with the nearest that do.'),
            'matches' => Field::table("$matches A score of 100 is an exact name."),
            'more' => Field::more(),
        ];
    }

    /** @return \Closure(string): string plain words for a name whose parts are joined by hyphens */
    public static function synonyms(string $kind): \Closure
    {
        $words = json_decode((string) file_get_contents(Package::path('Resources/Private/Search/synonyms.json')), true)[$kind];

        return static fn(string $name): string => implode(' ', array_intersect_key($words, array_flip([$name, ...explode('-', $name)])));
    }
}
