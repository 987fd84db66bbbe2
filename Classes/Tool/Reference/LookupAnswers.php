<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Hits;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Reader\Search\NameVerdict;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * What the lookup tools share. Each answers with the matches for a query, or with a verdict on each of many names.
 *
 * @internal
 */
final readonly class LookupAnswers
{
    private const NEAREST_SHOWN = 3;

    public function __construct(private Lookup $lookup, private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new Lookup($installation), $installation);
    }

    /**
     * @param list<string> $columns of the matches
     * @return array<string, Field>
     */
    public static function fields(string $matches, array $columns): array
    {
        return [
            'bootError' => Field::text('Set while TYPO3 does not boot or is not set up.'),
            'total' => Field::number('How many match the query.'),
            'unknown' => Field::table(
                'The names that do not exist, each with the nearest that do.',
                ['name', 'nearest'],
            ),
            'matches' => Field::table("$matches A score of 100 is an exact name.", [...$columns, 'score']),
            'more' => Field::more(),
        ];
    }

    /**
     * @template T of object
     * @param Catalog<T> $catalog
     * @param string $namesArgument the argument that takes many names
     * @param \Closure(T): array<string, mixed> $rowOf
     * @return array<string, mixed> not yet cut to size: see fit()
     */
    public function answer(
        Catalog $catalog,
        Arguments $arguments,
        string $namesArgument,
        \Closure $rowOf,
        ?string $group = null,
    ): array {
        $query = $arguments->text('query');
        $names = $arguments->texts($namesArgument);
        if (($query === null) === ($names === [])) {
            throw new Failure("Give either query or $namesArgument.");
        }
        if (!$this->installation->project->hasTypo3()) {
            throw new Failure((string) $this->installation->bootError());
        }
        if ($query === null) {
            return $this->verdicts($this->lookup->byNames($catalog, $names), $rowOf);
        }
        $hits = $this->lookup->search($catalog, $query, $arguments->number('offset') ?? 0, $group);
        if ($hits->total === 0) {
            $miss = new Miss("Nothing matches \"$query\". Queries are in English.");

            throw $miss->with($this->caveat() + ['nearest' => $hits->nearest]);
        }

        return $this->matches($hits, $rowOf);
    }

    /**
     * @param array<string, mixed> $answer
     * @return array<string, mixed>
     */
    public static function fit(array $answer, Arguments $arguments): array
    {
        if (isset($answer['total'])) {
            return Paging::fitWindow($answer, 'matches', $arguments, $answer['total']);
        }

        return Paging::fit($answer, ['unknown', 'matches'], $arguments);
    }

    /**
     * @template T of object
     * @param Hits<T> $hits
     * @param \Closure(T): array<string, mixed> $rowOf
     * @return array<string, mixed>
     */
    private function matches(Hits $hits, \Closure $rowOf): array
    {
        $rows = [];
        foreach ($hits->page as $hit) {
            $rows[] = $rowOf($hit->item) + ['score' => $hit->score];
        }

        return [
            ...$this->caveat(),
            'total' => $hits->total,
            'nearest' => $hits->nearest ?: null,
            'matches' => Table::of($rows),
        ];
    }

    /**
     * @template T of object
     * @param list<NameVerdict<T>> $verdicts
     * @param \Closure(T): array<string, mixed> $rowOf
     * @return array<string, mixed>
     */
    private function verdicts(array $verdicts, \Closure $rowOf): array
    {
        $known = [];
        $unknown = [];
        foreach ($verdicts as $verdict) {
            if ($verdict->item !== null) {
                $known[] = $rowOf($verdict->item);
                continue;
            }
            $unknown[] = [
                'name' => Core::shorten($verdict->name, 300),
                'nearest' => array_slice($verdict->nearest, 0, self::NEAREST_SHOWN),
            ];
        }

        return [
            'found' => $unknown === [],
            ...$this->caveat(),
            'unknown' => Table::of($unknown),
            'matches' => Table::of($known),
        ];
    }

    /** @return array<string, string> */
    private function caveat(): array
    {
        $bootError = $this->installation->bootError();
        if ($bootError === null) {
            return [];
        }

        return ['source' => Source::Files->value, 'bootError' => "$bootError This answer has only what files tell."];
    }
}
