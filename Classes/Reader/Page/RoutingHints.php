<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * Why routing fails, which core does not say. Each reason begins with the name of its step.
 *
 * @internal
 */
final readonly class RoutingHints
{
    private const DEEPEST_PATH = 20;

    public function __construct(private Connections $connections, private Sites $sites) {}

    public function whyNoSite(): string
    {
        return 'site: No site has this base. There are: ' . self::bases($this->sites->all());
    }

    public function whyNoLanguage(Site $site): string
    {
        return 'language: No enabled language has this base. There are: ' . self::bases($site->getLanguages());
    }

    /** @param list<string> $parameters */
    public function whyNoHash(array $parameters): string
    {
        $names = implode(', ', $parameters);

        return "cHash: It is missing or wrong for $names."
            . ' Build the link with TYPO3, or map these with a static aspect.';
    }

    /** @param string $tail the path after the language's base */
    public function whyNoPage(Site $site, SiteLanguage $language, string $tail): string
    {
        $path = mb_scrub('/' . trim(rawurldecode($tail), '/'));
        $page = $this->pageWithSlug($site, $path);
        if ($page !== null) {
            return "page: The page $page[uid] has this slug in the language $page[sys_language_uid],"
                . " but the URL is one of the language {$language->getLanguageId()}.";
        }

        return $this->whyNoEnhancer($site, $path) ?? $this->withNearestSlugs($path);
    }

    /** Null unless the site has enhancers and a page has the start of the path as its slug. */
    private function whyNoEnhancer(Site $site, string $path): ?string
    {
        $enhancers = $site->getConfiguration()['routeEnhancers'] ?? [];
        if ($enhancers === [] || substr_count($path, '/') > self::DEEPEST_PATH) {
            return null;
        }
        for ($start = dirname($path); $start !== '/'; $start = dirname($start)) {
            $page = $this->pageWithSlug($site, $start);
            if ($page === null) {
                continue;
            }
            $uid = self::uidInDefaultLanguage($page);
            $rest = substr($path, strlen($start));
            $tried = [];
            foreach ($enhancers as $name => $enhancer) {
                $tried[] = "$name " . self::whatItTakes((array) $enhancer, $uid);
            }
            $reason = "enhancer: No page has this slug. The page $uid matches the start, but no enhancer takes"
                . " \"$rest\", or its aspects find no record: " . implode('; ', $tried)
                . ". See {$this->sites->locate($site)}.";

            return Core::shorten($reason, 1500);
        }

        return null;
    }

    /** @param array<mixed> $enhancer */
    private static function whatItTakes(array $enhancer, int $uid): string
    {
        $limit = $enhancer['limitToPages'] ?? null;
        // The list may also hold expressions, which are not judged here.
        $isListOfPages = is_array($limit) && array_filter($limit, is_numeric(...)) === $limit;
        if ($isListOfPages && !in_array($uid, array_map(intval(...), $limit), true)) {
            return 'is limited to the pages ' . implode(', ', $limit);
        }
        $paths = [
            $enhancer['routePath'] ?? null,
            ...array_column($enhancer['routes'] ?? [], 'routePath'),
            ...array_keys($enhancer['map'] ?? []),
        ];

        return 'takes ' . implode(' or ', array_filter($paths));
    }

    private function withNearestSlugs(string $path): string
    {
        $slugs = $this->connections->forTable('pages')->fetchFirstColumn(
            'SELECT slug FROM pages WHERE deleted = 0 AND slug LIKE ? LIMIT 2000',
            [mb_substr($path, 0, 3) . '%'],
        );
        $reason = 'page: No page has the slug ' . Core::shorten($path, 200) . '.';
        $nearest = Nearest::all($path, $slugs);

        return $nearest === [] ? $reason : "$reason Nearest: " . implode(', ', $nearest);
    }

    /** @return array<string, mixed>|null in any language */
    private function pageWithSlug(Site $site, string $slug): ?array
    {
        $pages = $this->connections->forTable('pages')->fetchAllAssociative(
            'SELECT uid, l10n_parent, sys_language_uid FROM pages WHERE deleted = 0 AND t3ver_wsid = 0 AND slug = ?',
            [$slug],
        );
        foreach ($pages as $page) {
            if ($this->sites->of($this->sites->rootline(self::uidInDefaultLanguage($page))) === $site) {
                return $page;
            }
        }

        return null;
    }

    /** @param array<string, mixed> $page */
    private static function uidInDefaultLanguage(array $page): int
    {
        return (int) ($page['l10n_parent'] ?: $page['uid']);
    }

    /** @param array<Site|SiteLanguage> $all */
    private static function bases(array $all): string
    {
        $bases = array_map(static fn(Site|SiteLanguage $each): string => (string) $each->getBase(), $all);

        return Core::shorten(implode(', ', $bases), 600);
    }
}
