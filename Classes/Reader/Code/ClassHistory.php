<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Context\Memo;
use DevMcp\Reader\Knowledge\Changelog;
use DevMcp\Reader\Knowledge\ChangelogEntry;

/**
 * What TYPO3's changelog says of a class or a member.
 *
 * @internal
 */
final readonly class ClassHistory
{
    private const MOST_CANDIDATES = 25;

    public function __construct(private Changelog $changelog, private Memo $memo) {}

    /** @return list<ChangelogEntry> those that spell the name out, the best first */
    public function entries(string $class, ?string $member): array
    {
        $isOfThirdParty = str_contains($class, '\\') && !str_starts_with($class, 'TYPO3');
        if ($isOfThirdParty) {
            return [];
        }
        $member = ltrim((string) $member, '$');

        return $this->memo->get([self::class, $class, $member], fn(): array => $this->search($class, $member));
    }

    /**
     * The deprecation tells what to use. The removal is often only a list.
     *
     * @param list<ChangelogEntry> $entries
     */
    public function migrationIn(array $entries): ?string
    {
        foreach ($entries as $entry) {
            if ($entry->type === 'Deprecation') {
                return $this->changelog->migrationOf($entry);
            }
        }

        return $entries === [] ? null : $this->changelog->migrationOf($entries[0]);
    }

    /** @return list<ChangelogEntry> */
    private function search(string $class, string $member): array
    {
        $short = ClassNames::short($class);
        $query = $member === '' ? $short : "$short::$member";
        $entries = [];
        foreach ($this->changelog->find($query, self::MOST_CANDIDATES)->entries as $entry) {
            if (self::isSpeltOut($class, $member, $this->changelog->textOf($entry))) {
                $entries[] = $entry;
            }
        }

        return $entries;
    }

    private static function isSpeltOut(string $class, string $member, string $text): bool
    {
        // Many entries double the backslashes.
        $text = str_replace('\\\\', '\\', $text);
        if ($member === '') {
            return preg_match('/\b' . preg_quote($class, '/') . '\b/i', $text) === 1;
        }

        return preg_match('/\b' . preg_quote(ClassNames::short($class), '/') . '\b/i', $text) === 1
            && preg_match('/(::|->)\$?' . preg_quote($member, '/') . '\b/i', $text) === 1;
    }
}
