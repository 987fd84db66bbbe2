<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

/**
 * Ranks the changelog for a reader. Who asks for a name that TYPO3 has removed wants to hear that first, and not
 * of an older entry that mentions the name in passing, or even recommends it.
 *
 * @internal
 */
final readonly class ChangelogSearch
{
    /** A removal is looked for among this many of the best hits. */
    private const CANDIDATES = 10;

    /** One word that is written like code: in camel case, or with a separator. */
    private const NAME = '/^(?=.*(?:[a-z][A-Z]|\w[._:]+\w))[\w.:\\\\]+$/D';

    public function __construct(private Changelog $changelog) {}

    public function find(?string $query, int $limit, int $offset, ?string $type, ?string $version): ChangelogHits
    {
        if ($query === null || $offset >= self::CANDIDATES || preg_match(self::NAME, $query) !== 1) {
            return $this->changelog->find($query, $limit, $offset, $type, $version);
        }
        $hits = $this->changelog->find($query, max(self::CANDIDATES, $offset + $limit), 0, $type, $version);
        $entries = $hits->entries;
        $migration = $hits->migration;
        $description = $hits->description;
        $removal = $this->laterRemoval($query, array_slice($entries, 0, self::CANDIDATES));
        if ($removal !== null) {
            $others = array_filter($entries, static fn(ChangelogEntry $entry): bool => $entry !== $removal);
            $entries = [$removal, ...$others];
            $migration = $this->changelog->migrationOf($removal);
            $description = null;
        }
        $page = array_slice($entries, $offset, $limit);
        if ($offset > 0) {
            return new ChangelogHits($hits->total, $page, null, null, $hits->versions);
        }

        return new ChangelogHits($hits->total, $page, $migration, $description, $hits->versions);
    }

    /**
     * @param list<ChangelogEntry> $entries best first
     * @return ChangelogEntry|null the newest that removes the name, unless the best hit is about the name itself
     */
    private function laterRemoval(string $name, array $entries): ?ChangelogEntry
    {
        $best = $entries[0] ?? null;
        if ($best === null || $this->isAbout($name, $best)) {
            return null;
        }
        $newest = $best;
        foreach ($entries as $entry) {
            $isRemoval = $entry->type === 'Breaking' && stripos($entry->title, 'remov') !== false;
            if ($isRemoval && (int) $entry->version > (int) $newest->version && $this->isAbout($name, $entry)) {
                $newest = $entry;
            }
        }

        return $newest === $best ? null : $newest;
    }

    /** The section on migration names what to use instead, so a mention there does not count. */
    private function isAbout(string $name, ChangelogEntry $entry): bool
    {
        $sections = preg_split('/^Migration\s*$/mi', $this->changelog->textOf($entry)) ?: [''];
        // A class or a path may be written in many ways, but its last part is always there.
        $lastPart = (string) preg_replace('/.*\W/', '', $name);

        return preg_match("/\\b$lastPart\\b/i", $sections[0]) === 1;
    }
}
