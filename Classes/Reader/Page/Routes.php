<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Request\WebEnvironment;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use Psr\Http\Message\ServerRequestInterface;
use Psr\Http\Message\UriInterface;
use TYPO3\CMS\Core\Http\Uri;
use TYPO3\CMS\Core\Routing\PageArguments;
use TYPO3\CMS\Core\Routing\RouteNotFoundException;
use TYPO3\CMS\Core\Routing\SiteMatcher;
use TYPO3\CMS\Core\Routing\SiteRouteResult;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;
use TYPO3\CMS\Core\Utility\HttpUtility;
use TYPO3\CMS\Frontend\Page\CacheHashCalculator;

/**
 * From a URL to a page and back, with core's own matchers.
 *
 * @internal
 */
final readonly class Routes
{
    public function __construct(
        private SiteMatcher $matcher,
        private Sites $sites,
        private Visitor $visitor,
        private RoutingHints $hints,
        private CacheHashCalculator $hashes,
        private PageColumns $columns,
    ) {}

    /** @throws Miss */
    public function ofPage(int $uid, ?string $language): Route
    {
        $record = $this->sites->existingPage($uid);
        if ($record['l10n_parent'] > 0) {
            return $this->ofPage((int) $record['l10n_parent'], $language ?? (string) $record['sys_language_uid']);
        }
        $site = $this->sites->of($this->sites->rootline($uid)) ?? throw new Miss("The page $uid belongs to no site, so it has no URL.");
        $language = $language === null ? $site->getDefaultLanguage() : $this->sites->language($site, $language);

        return new Route(WebEnvironment::absolute($this->url($site, $uid, $language)), $site, $language, new PageArguments($uid, '0', []));
    }

    public function url(Site $site, int $uid, SiteLanguage $language): UriInterface
    {
        // Not as a visitor: for a page that is hidden from them, core gives the site's base.
        return $site->getRouter()->generateUri($uid, ['_language' => $language]);
    }

    public function ofUrl(string $url): Route
    {
        try {
            // A host without its scheme.
            $uri = new Uri(preg_match('#^[\w-]+(\.[\w-]+)+(:\d+)?/#', $url) === 1 ? "https://$url" : $url);
        } catch (\InvalidArgumentException $error) {
            throw new Failure('That is no URL of a page: ' . Core::shorten($error->getMessage(), 300));
        }
        $uri = $uri->withFragment('')->withUserInfo('')->withPath('/' . ltrim($uri->getPath(), '/'));
        $candidates = $uri->getHost() !== '' ? [$uri] : array_map(
            static fn(Site $site): UriInterface => $site->getBase()->withPath($uri->getPath())->withQuery($uri->getQuery()),
            [...array_filter([$this->sites->first()]), ...array_values($this->sites->all())],
        );
        $routes = [];
        foreach (array_unique(array_map(WebEnvironment::absolute(...), $candidates ?: [$uri]), SORT_STRING) as $candidate) {
            $routes[] = $route = $this->visitor->as(fn(): Route => $this->match($candidate));
            if ($route->page !== null) {
                return $route;
            }
        }

        return [...array_filter($routes, static fn(Route $route): bool => $route->site !== null), ...$routes][0];
    }

    private function match(UriInterface $uri): Route
    {
        parse_str($uri->getQuery(), $query);
        $request = WebEnvironment::request($uri)->withQueryParams($query);
        $result = $this->matcher->matchRequest($request);
        assert($result instanceof SiteRouteResult);
        [$site, $language] = [$result->getSite(), $result->getLanguage()];
        if (!$site instanceof Site) {
            return new Route($uri, failure: 'site: No site has this base. There are: ' . self::bases($this->sites->all()));
        }
        if ($language === null || !$language->isEnabled()) {
            return new Route($uri, $site, failure: 'language: No enabled language has this base. There are: ' . self::bases($site->getLanguages()));
        }
        $request = $request->withAttribute('site', $site)->withAttribute('language', $language);
        $this->columns->recall();
        $page = self::page($site, $request, $result);
        if ($page === null) {
            return new Route($uri, $site, $language, failure: $this->hints->whyNoPage($site, $language, $result->getTail()));
        }
        $isNeeded = static fn(int|string $name): bool => self::page(self::without($site, $name), $request, $result) != $page;
        $enhancers = array_map(strval(...), array_filter(array_keys($site->getConfiguration()['routeEnhancers'] ?? []), $isNeeded));

        return new Route($uri, $site, $language, $page, array_values($enhancers), $this->hashFailure($page));
    }

    private static function page(Site $site, ServerRequestInterface $request, SiteRouteResult $result): ?PageArguments
    {
        try {
            $page = $site->getRouter()->matchRequest($request, $result);
        } catch (RouteNotFoundException) {
            return null;
        }

        return $page instanceof PageArguments ? $page : null;
    }

    private function hashFailure(PageArguments $page): ?string
    {
        $given = $page->getQueryArguments()['cHash'] ?? '';
        $relevant = $this->hashes->getRelevantParameters(HttpUtility::buildQueryString(['id' => $page->getPageId()] + $page->getDynamicArguments()));
        $isChecked = $given !== '' || ($GLOBALS['TYPO3_CONF_VARS']['FE']['cacheHash']['enforceValidation'] ?? false);

        return $relevant !== [] && $isChecked && $given !== $this->hashes->calculateCacheHash($relevant)
            ? 'cHash: It is missing or wrong for ' . implode(', ', array_diff(array_keys($relevant), ['id', 'encryptionKey'])) . '. Build the link with TYPO3, or map these with a static aspect.'
            : null;
    }

    private static function without(Site $site, int|string $enhancer): Site
    {
        $configuration = $site->getConfiguration();
        unset($configuration['routeEnhancers'][$enhancer]);
        (new \ReflectionProperty($site, 'configuration'))->setValue($site = clone $site, $configuration);

        return $site;
    }

    /** @param array<Site|SiteLanguage> $all */
    private static function bases(array $all): string
    {
        return Core::shorten(implode(', ', array_map(static fn(Site|SiteLanguage $each): string => (string) $each->getBase(), $all)), 600);
    }
}
