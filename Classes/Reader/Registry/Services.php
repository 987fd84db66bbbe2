<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Answer\Lean;
use DevMcp\Context\Installation;
use DevMcp\Reader\Code\Places;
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

    public function __construct(private Installation $installation, private Places $places) {}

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

    /**
     * @deprecated Use find().
     * @return list<array<string, mixed>>
     */
    public function matching(?string $query, ?string $tag): array
    {
        $needles = array_map(static fn(string $text): string => trim(Core::encode($text), '"'), array_filter([$query, $tag], is_string(...)));
        $services = array_map(static fn(string $line): array => json_decode($line, true), $this->lines(...$needles));

        return array_values(array_filter($services, static fn(array $service): bool => ($tag === null || isset(array_change_key_case($service['tags'] ?? [])[strtolower($tag)]))
            && ($query === null || stripos(implode("\n", self::names($service)), $query) !== false)));
    }

    /** @return array<int> how many services have each */
    public function tags(): array
    {
        $tagged = array_map(static fn(string $line): array => array_keys(json_decode($line, true)['tags']), $this->lines('"tags":{'));
        $counts = array_count_values(array_merge(...$tagged));
        ksort($counts);

        return $counts;
    }

    /**
     * @param array<string, mixed> $service
     * @return array<string, mixed>
     */
    public function describe(array $service): array
    {
        $tags = array_map(static fn(array $uses): string => Core::shorten(Core::encode(Core::call('mask', array_values(array_filter($uses)))), 400), $service['tags'] ?? []);

        return Lean::of([...$service, 'tags' => $tags, 'at' => $this->places->ofClass($service['class'] ?? $service['id'])]);
    }

    /**
     * @param array<string, mixed> $service
     * @return list<string>
     */
    public static function names(array $service): array
    {
        return array_values(array_filter([$service['id'], $service['class'] ?? null, ...$service['aliases'] ?? []]));
    }

    /** @return list<string> */
    public function ids(): array
    {
        return array_map(static fn(string $line): string => stripslashes(explode('"', $line, 5)[3]), $this->lines());
    }

    /**
     * Line by line, since fresh memory for the whole file would cost a child more than the search.
     *
     * @return list<string> those that hold every needle, in any letter case
     */
    private function lines(string ...$needles): array
    {
        $file = @fopen($this->installation->generation . self::SNAPSHOT, 'r') ?: throw new Failure('var/devmcp was deleted during the call. Call again.');
        $lines = [];
        while (($line = fgets($file)) !== false) {
            foreach ($needles as $needle) {
                if (stripos($line, $needle) === false) {
                    continue 2;
                }
            }
            $lines[] = $line;
        }

        return $lines;
    }
}
