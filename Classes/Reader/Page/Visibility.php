<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Bridge\Access\Rights;
use TYPO3\CMS\Core\Domain\Repository\PageRepository;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;
use TYPO3\CMS\Core\Type\Bitmask\PageTranslationVisibility;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Why an anonymous visitor does not get a page or record.
 *
 * @internal
 */
final class Visibility
{
    /**
     * @param array<string, mixed> $row
     * @return list<string>
     */
    public static function ofRecord(string $table, array $row): array
    {
        $value = static fn(string $kind): string => (string) ($row[$GLOBALS['TCA'][$table]['ctrl']['enablecolumns'][$kind] ?? ''] ?? '');
        [$start, $end, $groups] = [(int) $value('starttime'), (int) $value('endtime'), GeneralUtility::intExplode(',', $value('fe_group'), true)];

        return array_values(array_filter([
            (bool) $value('disabled') ? 'hidden' : null,
            $start > $GLOBALS['SIM_ACCESS_TIME'] ? 'starts ' . date('Y-m-d H:i', $start) : null,
            $end > 0 && $end <= $GLOBALS['SIM_ACCESS_TIME'] ? 'ended ' . date('Y-m-d H:i', $end) : null,
            $groups !== [] && array_intersect($groups, [0, -1]) === [] ? 'needs a login (fe_group ' . implode(',', $groups) . ')' : null,
        ]));
    }

    /**
     * @param list<array<string, mixed>> $rootline from the page upwards
     * @return list<string>
     */
    public static function ofPage(array $rootline): array
    {
        $reasons = self::ofRecord('pages', $rootline[0]);
        $reasons[] = [PageRepository::DOKTYPE_SYSFOLDER => 'a folder', PageRepository::DOKTYPE_SPACER => 'a spacer'][$rootline[0]['doktype']] ?? null;
        foreach ($rootline as $depth => $page) {
            $inherited = $depth > 0 && $page['extendToSubpages'] ? self::ofRecord('pages', $page) : [];
            $reasons[] = $inherited === [] ? null : (Rights::maySee($page) ? "the page $page[uid] extends to its subpages: " . implode(', ', $inherited) : 'closed further up');
            $reasons[] = $page['doktype'] === PageRepository::DOKTYPE_BE_USER_SECTION ? 'in a backend user section' : null;
        }

        return array_values(array_filter($reasons));
    }

    /**
     * @param array<string, mixed> $page
     * @param array<int, array<string, mixed>> $translations by language
     */
    public static function inLanguage(array $page, array $translations, SiteLanguage $language): ?string
    {
        $settings = new PageTranslationVisibility((int) $page['l18n_cfg']);
        $whyNot = static fn(int $id): string => isset($translations[$id]) ? implode(', ', preg_replace('/^/', 'translation ', self::ofRecord('pages', $translations[$id]))) : 'not translated';
        $hasFallback = array_filter($language->getFallbackLanguageIds(), static fn(int $id): bool => $id === 0 ? !$settings->shouldBeHiddenInDefaultLanguage() : $whyNot($id) === '') !== [];
        $own = $whyNot($language->getLanguageId());

        return match (true) {
            !$language->isEnabled() => 'the language is disabled',
            $language->getLanguageId() === 0 => $settings->shouldBeHiddenInDefaultLanguage() ? 'hidden in the default language (l18n_cfg)' : null,
            $own === '' => null,
            $settings->shouldHideTranslationIfNoTranslatedRecordExists() => "$own, and hidden without a translation (l18n_cfg)",
            default => $hasFallback ? null : "$own, and the language has no fallback",
        };
    }
}
