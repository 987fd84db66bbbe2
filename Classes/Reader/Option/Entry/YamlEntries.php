<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Entry;

use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Yaml\YamlEntry;

/**
 * A YAML file as a tree of entries.
 *
 * @internal
 */
final class YamlEntries
{
    private const MERGE_KEY = '<<';

    private int $next = 0;

    /** @param list<YamlEntry> $flat */
    private function __construct(private readonly array $flat) {}

    public static function of(Source $source): Entry
    {
        $reader = new self($source->nodes(YamlEntry::class));
        $children = $reader->entriesAt(1);
        $root = new Entry('', 1, children: $children);

        // With imports, any mapping of the file may be a mere addition.
        return self::completed($root, $root->child('imports') === null);
    }

    /** @return list<Entry> */
    private function entriesAt(int $depth): array
    {
        $entries = [];
        while (isset($this->flat[$this->next]) && count($this->flat[$this->next]->path) >= $depth) {
            $entry = $this->flat[$this->next++];
            $entries[] = new Entry($entry->key(), $entry->line, $entry->value, $this->entriesAt($depth + 1));
        }

        return $entries;
    }

    /** An entry without children may be an alias, so it is not known to be whole. */
    private static function completed(Entry $entry, bool $mayBeWhole): Entry
    {
        $children = [];
        foreach ($entry->children as $child) {
            if ($child->name !== self::MERGE_KEY) {
                $children[] = self::completed($child, $mayBeWhole);
            }
        }
        $isWhole = $mayBeWhole && $children !== [] && $entry->child(self::MERGE_KEY) === null;

        return new Entry($entry->name, $entry->line, $entry->value, $children, $isWhole);
    }
}
