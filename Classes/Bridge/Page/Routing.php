<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Page;

use Psr\Http\Message\ServerRequestInterface;
use TYPO3\CMS\Core\Routing\PageArguments;
use TYPO3\CMS\Core\Routing\SiteMatcher;
use TYPO3\CMS\Core\Routing\SiteRouteResult;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Utility\HttpUtility;
use TYPO3\CMS\Frontend\Page\CacheHashCalculator;

/**
 * The steps of core's routing that have no public API.
 *
 * @internal
 */
final readonly class Routing
{
    public function __construct(private SiteMatcher $matcher, private CacheHashCalculator $hashes) {}

    public function matchSite(ServerRequestInterface $request): SiteRouteResult
    {
        $result = $this->matcher->matchRequest($request);
        assert($result instanceof SiteRouteResult);

        return $result;
    }

    /** @return list<string> the parameters for which the cHash is missing or wrong; none if core accepts it */
    public function parametersWithoutHash(PageArguments $page): array
    {
        $given = $page->getQueryArguments()['cHash'] ?? '';
        $isEnforced = $GLOBALS['TYPO3_CONF_VARS']['FE']['cacheHash']['enforceValidation'] ?? false;
        if ($given === '' && !$isEnforced) {
            return [];
        }
        $query = HttpUtility::buildQueryString(['id' => $page->getPageId()] + $page->getDynamicArguments());
        $relevant = $this->hashes->getRelevantParameters($query);
        if ($relevant === [] || $given === $this->hashes->calculateCacheHash($relevant)) {
            return [];
        }
        unset($relevant['id'], $relevant['encryptionKey']);

        return array_map(strval(...), array_keys($relevant));
    }

    /** A copy of the site that lacks one route enhancer. */
    public static function withoutEnhancer(Site $site, string $enhancer): Site
    {
        $configuration = $site->getConfiguration();
        unset($configuration['routeEnhancers'][$enhancer]);
        $copy = clone $site;
        (new \ReflectionProperty($copy, 'configuration'))->setValue($copy, $configuration);

        return $copy;
    }
}
