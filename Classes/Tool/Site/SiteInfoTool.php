<?php

declare(strict_types=1);

namespace DevMcp\Tool\Site;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Site\SiteReader;
use DevMcp\Reader\Site\Sites;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class SiteInfoTool extends BuiltInTool
{
    private const BYTES_OF_ENHANCERS = 1500;

    public function __construct(private Sites $sites, private SiteReader $reader, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'site_info',
            'The sites: bases, root pages, languages, error handling, sets and route enhancers.',
            ['site' => Argument::text('Only this site, with its route enhancers in full'), 'offset' => Argument::offset()],
            [
                'sites' => Field::list('Each site with its file, base and variants, root page, languages, error handling, sets and route enhancers. Long enhancers are given by name and type.'),
                'routeEnhancers' => Field::object('With `site`: its route enhancers.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $only = $arguments->text('site');
        $answer = ['sites' => [], 'staleCache' => $this->siteCache->warning(SiteCache::SITES)];
        foreach ($only === null ? $this->sites->all() : [$this->sites->named($only)] as $site) {
            $described = $this->reader->describe($site);
            $enhancers = $described['routeEnhancers'] ?? [];
            if ($only !== null) {
                $answer['routeEnhancers'] = $enhancers ?: null;
                unset($described['routeEnhancers']);
            } elseif (Paging::size($enhancers) > self::BYTES_OF_ENHANCERS) {
                $described['routeEnhancers'] = array_map(static fn(mixed $enhancer): mixed => $enhancer['type'] ?? '', $enhancers);
                $described['more'] = Paging::more(count($enhancers), ['site' => $described['site']]);
            }
            $answer['sites'][] = $described;
        }
        return Paging::fit($answer, ['sites', 'routeEnhancers'], $arguments);
    }
}
