<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * The content records of one page, seen by the rules of a language's fallback type.
 *
 * @internal
 */
final readonly class ContentInLanguage
{
    /** @var array<int, array<string, mixed>> */
    private array $byUid;

    private int $languageId;
    private string $fallbackType;

    /** @param list<array<string, mixed>> $rows in the language, in the default language, or for all languages */
    public function __construct(array $rows, ?SiteLanguage $language)
    {
        $this->byUid = array_column($rows, null, 'uid');
        $this->languageId = $language?->getLanguageId() ?? 0;
        $this->fallbackType = $language?->getFallbackType() ?? 'fallback';
    }

    /** @return list<array<string, mixed>> without the originals that a translation replaces or free mode ignores */
    public function rows(): array
    {
        $replaced = array_column(array_filter($this->byUid, $this->isTranslation(...)), 'uid', 'l18n_parent');
        $rows = [];
        foreach ($this->byUid as $uid => $row) {
            $isLeftOut = $this->isOriginal($row) && ($this->fallbackType === 'free' || isset($replaced[$uid]));
            if (!$isLeftOut) {
                $rows[] = $row;
            }
        }

        return $rows;
    }

    /**
     * @param array<string, mixed> $row
     * @return list<string>
     */
    public function whyNotShown(array $row): array
    {
        $reasons = Visibility::ofRecord('tt_content', $row);
        $original = $this->byUid[$row['l18n_parent']] ?? null;
        if ($original !== null && $this->fallbackType !== 'free') {
            foreach (Visibility::ofRecord('tt_content', $original) as $reason) {
                $reasons[] = "original $reason";
            }
        }
        if ($this->isOriginal($row) && $this->fallbackType === 'strict') {
            $reasons[] = 'not translated, and the language is strict';
        }
        if ($this->isTranslation($row) && $original === null && $this->fallbackType === 'fallback') {
            $reasons[] = 'has no original, which this fallback type needs';
        }

        return $reasons;
    }

    /** False also for a record that is not on this page. */
    public function isHidden(int $uid): bool
    {
        return isset($this->byUid[$uid]) && Visibility::ofRecord('tt_content', $this->byUid[$uid]) !== [];
    }

    /** @param array<string, mixed> $row */
    private function isOriginal(array $row): bool
    {
        return $this->languageId > 0 && $row['sys_language_uid'] === 0;
    }

    /** @param array<string, mixed> $row */
    private function isTranslation(array $row): bool
    {
        return $this->languageId > 0 && $row['sys_language_uid'] === $this->languageId;
    }
}
