<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Context\Location;
use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * Makes shapes of a JSON schema. It validates nothing: it only gathers the keys of the branches that may apply.
 *
 * @phpstan-type Schema array<string, mixed>
 *
 * @internal
 */
final readonly class JsonSchema
{
    /**
     * @param Schema $root
     * @param list<string> $holders as for a Shape
     */
    public function __construct(private array $root, private Location $location, private array $holders) {}

    public function shapeOf(string $position, Entry $entry): ?Shape
    {
        return $this->shape($position, [$this->root], $entry);
    }

    /** @param list<Schema> $schemas */
    private function shape(string $position, array $schemas, Entry $entry): ?Shape
    {
        $branches = $this->branches($schemas, $entry);
        $properties = self::propertiesOf($branches);
        if ($properties === []) {
            $items = array_values(array_filter(array_column($branches, 'items'), is_array(...)));
            $item = fn(Entry $child): ?Shape => $this->shape("An item of $entry->name", $items, $child);

            return $items === [] ? null : Shape::each($item);
        }
        $options = [];
        $below = [];
        foreach ($properties as $name => $inner) {
            $options[] = new Option((string) $name, $this->location);
            $below[$name] = fn(Entry $child): ?Shape => $this->shape("The $name of a content block", $inner, $child);
        }
        $isClosed = in_array(false, array_column($branches, 'additionalProperties'), true);
        $type = $entry->valueOf('type');
        $otherTypes = function (string $key) use ($schemas): ?string {
            $ofAnyType = self::propertiesOf($this->branches($schemas, new Entry(null)));

            return isset($ofAnyType[$key]) ? 'Remove it: it is for another type of field.' : null;
        };

        return new Shape(
            $type === null ? $position : "A field of the type $type",
            $options,
            $below,
            $this->holders,
            $isClosed ? Tolerance::Ignores : Tolerance::Open,
            self::requiredBy($schemas),
            $isClosed ? $otherTypes : null,
        );
    }

    /**
     * @param array<mixed> $schemas
     * @return list<Schema> these and all their parts that may apply to the entry
     */
    private function branches(array $schemas, Entry $entry): array
    {
        $branches = [];
        foreach (array_filter($schemas, is_array(...)) as $schema) {
            $parts = [...$schema['allOf'] ?? [], ...$schema['anyOf'] ?? [], ...$schema['oneOf'] ?? []];
            if (isset($schema['$ref'])) {
                $parts[] = $this->resolve($schema['$ref']);
            }
            $parts[] = self::isRuledOut($schema['if'] ?? [], $entry) ? null : $schema['then'] ?? null;
            $parts[] = $schema['else'] ?? null;
            array_push($branches, $schema, ...$this->branches($parts, $entry));
        }

        return $branches;
    }

    /** @param Schema $condition */
    private static function isRuledOut(array $condition, Entry $entry): bool
    {
        $wanted = $condition['properties']['type']['const'] ?? null;
        $type = $entry->valueOf('type');

        return $wanted !== null && $type !== null && $type !== $wanted;
    }

    /**
     * @param list<Schema> $branches
     * @return array<string, list<Schema>>
     */
    private static function propertiesOf(array $branches): array
    {
        $properties = [];
        foreach (array_column($branches, 'properties') as $group) {
            foreach ($group as $name => $schema) {
                $properties[(string) $name][] = (array) $schema;
            }
        }

        return $properties;
    }

    /**
     * @param list<Schema> $schemas
     * @return list<string> only those that no condition limits
     */
    private static function requiredBy(array $schemas): array
    {
        $certain = count($schemas) === 1 ? [$schemas[0], ...$schemas[0]['allOf'] ?? []] : [];

        return array_values(array_merge(...array_column($certain, 'required')));
    }

    private function resolve(string $reference): mixed
    {
        $target = $this->root;
        foreach (array_slice(explode('/', $reference), 1) as $step) {
            $target = $target[rawurldecode($step)] ?? null;
        }

        return $target;
    }
}
