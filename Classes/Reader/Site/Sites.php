<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Page\PageColumns;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;
use TYPO3\CMS\Core\Site\SiteFinder;

/**
 * Finds the site, page or language that an argument names.
 *
 * @internal
 */
final readonly class Sites
{
    public function __construct(private SiteFinder $finder, private Connections $connections, private PageColumns $columns) {}

    /**
     * @return array<string, Site>
     */
    public function all(): array
    {
        return $this->finder->getAllSites();
    }

    public function named(string $identifier): Site
    {
        return $this->all()[Miss::unlessKey($identifier, $this->all(), 'site')];
    }

    /**
     * @param array<array<string, mixed>> $rootline from the page upwards
     */
    public function of(array $rootline): ?Site
    {
        $roots = [];
        foreach ($this->all() as $site) {
            $roots[$site->getRootPageId()] = $site;
        }
        return array_values(array_filter(array_map(static fn(array $page): ?Site => $roots[$page['uid']] ?? null, $rootline)))[0] ?? null;
    }

    /**
     * The site whose root page is the oldest.
     */
    public function first(): ?Site
    {
        $sites = array_values($this->all());
        usort($sites, static fn(Site $a, Site $b): int => $a->getRootPageId() <=> $b->getRootPageId());
        return $sites[0] ?? null;
    }

    public function defaultPageId(): int
    {
        return Rights::firstMount() ?? $this->first()?->getRootPageId() ?? throw new Miss('There is no site yet.');
    }

    /**
     * @return array<string, mixed>|null hidden or not, but never deleted
     */
    public function page(int $uid): ?array
    {
        return $this->connections->forTable('pages')->fetchAssociative('SELECT * FROM pages WHERE deleted = 0 AND uid = ?', [min($uid, 2 ** 31 - 1)]) ?: null;
    }

    /**
     * @return array<string, mixed>
     */
    public function existingPage(int $uid): array
    {
        $page = $this->page($uid);
        if (($page['pid'] ?? 0) > 0) {
            $this->columns->recall();
        }

        // For an editor, a page outside the mounts is as absent as one that does not exist.
        return $page !== null && Rights::maySee($page) ? $page : throw new Miss("There is no page with the uid $uid.");
    }

    /**
     * @param string $wanted an id, a language code, an hreflang or a title
     */
    public function language(Site $site, string $wanted): SiteLanguage
    {
        $known = [];
        foreach ($site->getAllLanguages() as $id => $language) {
            $names = [(string) $id, $language->getHreflang(), $language->getLocale()->getLanguageCode(), $language->getTitle()];
            if (in_array(strtolower($wanted), array_map(strtolower(...), $names), true)) {
                return $language;
            }
            $known[] = "$id ({$language->getTitle()})";
        }
        throw new Miss("The site {$site->getIdentifier()} has no language \"$wanted\".", $wanted, $known);
    }

    /** @return non-empty-list<array<string, mixed>> from the page upwards, as far as the tree is whole */
    public function rootline(int $uid): array
    {
        $pages = [$uid => $page = $this->page($uid) ?? throw new Miss("There is no page with the uid $uid.")];
        while ($page['pid'] > 0 && !isset($pages[$page['pid']]) && ($page = $this->page($page['pid'])) !== null) {
            $pages[$page['uid']] = $page;
        }

        return array_values($pages);
    }

    /** Its config.yaml. */
    public function locate(Site $site): Location
    {
        return Location::inFile($this->file($site));
    }

    /** @deprecated Use locate(). */
    public function file(Site $site): string
    {
        return Installation::current()->relative(Installation::current()->project->config . "/sites/{$site->getIdentifier()}/config.yaml");
    }
}
