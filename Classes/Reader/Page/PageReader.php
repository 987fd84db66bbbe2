<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Domain\Repository\PageRepository;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * Describes a page: where it stands, its URLs, its layout and its content.
 *
 * @internal
 */
final readonly class PageReader
{
    private const MOST_SUBPAGES = 5000;

    public function __construct(private Sites $sites, private Routes $routes, private Layouts $layouts, private PageContent $content, private Connections $connections) {}

    /** @return array<string, mixed> */
    public function describe(int $uid, ?string $wantedLanguage, int $depth): array
    {
        $page = $this->sites->existingPage($uid);
        if ($page['l10n_parent'] > 0) {
            return $this->describe((int) $page['l10n_parent'], $wantedLanguage ?? (string) $page['sys_language_uid'], $depth);
        }
        $rootline = $this->sites->rootline($uid);
        $site = $this->sites->of($rootline);
        $language = $site === null || $wantedLanguage === null ? $site?->getDefaultLanguage() : $this->sites->language($site, $wantedLanguage);
        $identifier = $this->layouts->identifier($rootline);
        $layout = $this->layouts->of($uid, $identifier);
        $contentPid = (int) $page['content_from_pid'] ?: $uid;
        $translations = $this->translations($uid);
        $showsContent = Rights::mayList('tt_content') && (($language?->getLanguageId() ?? 0) === 0 || Rights::mayUse($language->getLanguageId()))
            && ($contentPid === $uid || Rights::record('pages', $contentPid) !== null);

        return Lean::of([
            'pageId' => $uid,
            'title' => $page['title'],
            'site' => $site?->getIdentifier(),
            'language' => $language?->getLanguageId(),
            'notShown' => self::reasons($rootline, $translations, $language),
            'note' => self::note($page),
            'rootline' => array_map(static fn(array $each): string => "$each[uid] " . Core::shorten($each['title'], 60), array_reverse(array_filter(array_slice($rootline, 1), Rights::maySee(...)))),
            'urls' => Table::of($site === null ? [] : array_map(fn(SiteLanguage $each): array => [
                'language' => $each->getLanguageId(),
                'url' => (string) $this->routes->url($site, $uid, $each),
                'notShown' => Visibility::inLanguage($page, $translations, $each),
            ], $site->getAllLanguages())),
            'layout' => $identifier . ($layout['exists'] ? '' : ' (does not exist, so the default applies)'),
            'columns' => Table::of(array_map(static fn(int $colPos, ?string $name): array => compact('colPos', 'name'), array_keys($layout['columns']), $layout['columns'])),
            'content' => Table::of($showsContent ? $this->content->of($uid, $contentPid, $language, $layout['columns']) : []),
            'subpages' => Table::of($this->subpages($uid, $depth)),
        ]);
    }

    public function whyNotShown(int $uid, ?SiteLanguage $language): ?string
    {
        return self::reasons($this->sites->rootline($uid), $this->translations($uid), $language);
    }

    /**
     * @param non-empty-list<array<string, mixed>> $rootline
     * @param array<int, array<string, mixed>> $translations
     */
    private static function reasons(array $rootline, array $translations, ?SiteLanguage $language): ?string
    {
        $inLanguage = $language === null ? 'in no site' : Visibility::inLanguage($rootline[0], $translations, $language);

        return implode(', ', array_filter([...Visibility::ofPage($rootline), $inLanguage])) ?: null;
    }

    /** @param array<string, mixed> $page */
    private static function note(array $page): ?string
    {
        return match (true) {
            !Rights::mayRead('pages', 'content_from_pid') && $page['content_from_pid'] > 0 => 'Shows the content of another page.',
            $page['doktype'] === PageRepository::DOKTYPE_SHORTCUT => 'A shortcut to ' . ([1 => 'its first subpage', 2 => 'a random subpage', 3 => 'its parent'][$page['shortcut_mode']] ?? "the page $page[shortcut]") . '.',
            $page['doktype'] === PageRepository::DOKTYPE_LINK => 'A link to ' . Core::shorten((string) ($page['link'] ?? $page['url']), 200),
            $page['doktype'] === PageRepository::DOKTYPE_MOUNTPOINT => "Mounts the page $page[mount_pid].",
            $page['content_from_pid'] > 0 => "Shows the content of the page $page[content_from_pid].",
            default => null,
        };
    }

    /** @return array<int, array<string, mixed>> by language */
    private function translations(int $uid): array
    {
        $rows = $this->connections->forTable('pages')->fetchAllAssociative('SELECT * FROM pages WHERE l10n_parent = ? AND deleted = 0 AND t3ver_wsid = 0', [$uid]);

        return array_column($rows, null, 'sys_language_uid');
    }

    /** @return list<array<string, mixed>> level by level */
    private function subpages(int $uid, int $depth): array
    {
        $found = [];
        for ($level = 0, $parents = [$uid]; $level < $depth && $parents !== [] && count($found) < self::MOST_SUBPAGES; $level++) {
            $rows = $this->connections->forTable('pages')->fetchAllAssociative(
                'SELECT uid, pid, title, slug, doktype, hidden, starttime, endtime, fe_group, nav_hide, perms_userid, perms_groupid, perms_user, perms_group, perms_everybody FROM pages'
                    . ' WHERE deleted = 0 AND t3ver_wsid = 0 AND sys_language_uid = 0 AND pid IN (' . implode(',', $parents) . ') ORDER BY pid, sorting',
            );
            $rows = array_filter($rows, Rights::maySee(...));
            foreach ($rows as $row) {
                $found[] = [
                    'uid' => $row['uid'],
                    'parent' => $depth > 1 ? $row['pid'] : null,
                    'title' => Core::shorten($row['title'], 80),
                    'slug' => Core::shorten((string) $row['slug'], 200),
                    'state' => implode(', ', [...Visibility::ofPage([$row]), ...$row['nav_hide'] ? ['not in menus'] : []]),
                ];
            }
            $parents = array_map(intval(...), array_column($rows, 'uid'));
        }

        return $found;
    }
}
