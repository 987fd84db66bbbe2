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
 * Why core's router found no page, which it does not say.
 *
 * @internal
 */
final readonly class RoutingHints
{
    public function __construct(private Connections $connections, private Sites $sites) {}

    public function whyNoPage(Site $site, SiteLanguage $language, string $tail): string
    {
        $path = '/' . trim(rawurldecode($tail), '/');
        $pages = $this->connections->forTable('pages');
        $inSite = fn(array $page): bool => $this->sites->of($this->sites->rootline((int) ($page['l10n_parent'] ?: $page['uid']))) === $site;
        $select = 'SELECT uid, l10n_parent, sys_language_uid, slug FROM pages WHERE deleted = 0 AND t3ver_wsid = 0 AND ';
        foreach (array_filter($pages->fetchAllAssociative($select . 'slug = ?', [mb_scrub($path)]), $inSite) as $page) {
            return "page: The page $page[uid] has this slug in the language $page[sys_language_uid], but the URL is one of the language {$language->getLanguageId()}.";
        }
        $enhancers = $site->getConfiguration()['routeEnhancers'] ?? [];
        for ($prefix = dirname(mb_scrub($path)); $enhancers !== [] && $prefix !== '/' && substr_count($prefix, '/') < 20; $prefix = dirname($prefix)) {
            foreach (array_filter($pages->fetchAllAssociative($select . 'slug = ?', [$prefix]), $inSite) as $page) {
                return $this->whyNoEnhancer($site, (int) ($page['l10n_parent'] ?: $page['uid']), substr($path, strlen($prefix)));
            }
        }
        $slugs = $pages->fetchFirstColumn('SELECT slug FROM pages WHERE deleted = 0 AND slug LIKE ? LIMIT 2000', [mb_substr(mb_scrub($path), 0, 3) . '%']);
        $nearest = Nearest::all($path, $slugs);

        return 'page: No page has the slug ' . Core::shorten($path, 200) . '.' . ($nearest === [] ? '' : ' Nearest: ' . implode(', ', $nearest));
    }

    private function whyNoEnhancer(Site $site, int $uid, string $rest): string
    {
        $tried = [];
        foreach ($site->getConfiguration()['routeEnhancers'] as $name => $enhancer) {
            $limit = $enhancer['limitToPages'] ?? null;
            $paths = array_filter([$enhancer['routePath'] ?? null, ...array_column($enhancer['routes'] ?? [], 'routePath'), ...array_keys($enhancer['map'] ?? [])]);
            $isLimited = is_array($limit) && array_filter($limit, is_numeric(...)) === $limit && !in_array($uid, $limit);
            $tried[] = $name . ($isLimited ? ' is limited to the pages ' . implode(', ', $limit) : ' takes ' . implode(' or ', $paths));
        }

        return Core::shorten("enhancer: No page has this slug. The page $uid matches the start, but no enhancer takes \"$rest\", or its aspects find no record: "
            . implode('; ', $tried) . ". See {$this->sites->file($site)}.", 1500);
    }
}
