<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The definitions of the DI container, private ones too.
 *
 * @internal
 */
final readonly class Services
{
    /** Below the template's folder. It is written when the container is compiled. */
    public const SNAPSHOT = '/cache/code/di/services.jsonl';

    public function __construct(private Installation $installation) {}

    /** @return list<Service> those whose id, class or alias holds the query, and that have the tag */
    public function find(?string $query = null, ?string $tag = null): array
    {
        $needles = [];
        foreach (array_filter([$query, $tag], is_string(...)) as $text) {
            $needles[] = trim(Core::encode($text), '"');
        }
        $services = [];
        foreach ($this->lines(...$needles) as $line) {
            $service = new Service(...json_decode($line, true));
            $hasTag = $tag === null || $service->usesOf($tag) !== [];
            $hasName = $query === null || stripos(implode("\n", $service->names()), $query) !== false;
            if ($hasTag && $hasName) {
                $services[] = $service;
            }
        }

        return $services;
    }

    /** @return array<int> how many services have each tag, ordered by its name */
    public function tags(): array
    {
        $counts = [];
        foreach ($this->lines('"tags":{') as $line) {
            foreach (array_keys(json_decode($line, true)['tags']) as $tag) {
                $counts[$tag] = ($counts[$tag] ?? 0) + 1;
            }
        }
        ksort($counts);

        return $counts;
    }

    /** @return list<string> */
    public function ids(): array
    {
        $ids = [];
        foreach ($this->lines() as $line) {
            // Each line begins with {"id":"…", and decoding them all would take several times as long.
            $ids[] = stripslashes(explode('"', $line, 5)[3]);
        }

        return $ids;
    }

    /**
     * Line by line, since fresh memory for the whole file would cost a child more than the search.
     *
     * @return iterable<string> those that hold every needle, in any letter case
     */
    private function lines(string ...$needles): iterable
    {
        $file = @fopen($this->installation->generation . self::SNAPSHOT, 'r');
        if ($file === false) {
            throw new Failure('var/devmcp was deleted during the call. Call again.');
        }
        for ($line = fgets($file); $line !== false; $line = fgets($file)) {
            foreach ($needles as $needle) {
                if (stripos($line, $needle) === false) {
                    continue 2;
                }
            }
            yield $line;
        }
    }
}
