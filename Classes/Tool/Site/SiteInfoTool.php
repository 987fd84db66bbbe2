<?php

declare(strict_types=1);

namespace DevMcp\Tool\Site;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Site\BaseVariant;
use DevMcp\Reader\Site\ErrorHandler;
use DevMcp\Reader\Site\LanguageDescription;
use DevMcp\Reader\Site\SiteDescription;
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
            'Sites: bases, root pages, languages, error handling, sets, route enhancers.',
            [
                'site' => Argument::text('Only this, with whole route enhancers'),
                'offset' => Argument::offset(),
            ],
            [
                'sites' => Field::list(
                    'Each site with its file, base and variants, root page, languages, error handling, sets and'
                        . ' route enhancers. Long enhancers are given by name and type.',
                ),
                'routeEnhancers' => Field::object('With `site`: its route enhancers.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $answer = ['sites' => [], 'staleCache' => $this->siteCache->warning(SiteCache::SITES)];
        $only = $arguments->text('site');
        if ($only === null) {
            foreach (array_map($this->reader->describe(...), $this->sites->all()) as $site) {
                $answer['sites'][] = self::fields($site) + self::enhancersInShort($site);
            }
        } else {
            $site = $this->reader->describe($this->sites->named($only));
            $answer['sites'][] = self::fields($site);
            $answer['routeEnhancers'] = $site->routeEnhancers ?: null;
        }

        return Paging::fit($answer, ['sites', 'routeEnhancers'], $arguments);
    }

    /** @return array<string, mixed> */
    private static function fields(SiteDescription $site): array
    {
        return Lean::of([
            'site' => $site->identifier,
            'file' => (string) $site->file,
            'base' => $site->base,
            'baseVariants' => Table::of(array_map(self::variantRow(...), $site->baseVariants)),
            'rootPageId' => $site->rootPageId,
            'rootPage' => $site->rootPage,
            'languages' => Table::of(array_map(self::languageRow(...), $site->languages)),
            'errorHandling' => Table::of(array_map(self::errorHandlerRow(...), $site->errorHandlers)),
            'sets' => $site->sets,
        ]);
    }

    /** @return array<string, mixed> */
    private static function enhancersInShort(SiteDescription $site): array
    {
        $enhancers = $site->routeEnhancers;
        if (Paging::size($enhancers) <= self::BYTES_OF_ENHANCERS) {
            return Lean::of(['routeEnhancers' => $enhancers]);
        }

        return [
            'routeEnhancers' => array_map(static fn(mixed $enhancer): mixed => $enhancer['type'] ?? '', $enhancers),
            'more' => Paging::more(count($enhancers), ['site' => $site->identifier]),
        ];
    }

    /** @return array<string, mixed> */
    private static function variantRow(BaseVariant $variant): array
    {
        return ['base' => $variant->base, 'condition' => $variant->condition];
    }

    /** @return array<string, mixed> */
    private static function languageRow(LanguageDescription $language): array
    {
        return [
            'id' => $language->id,
            'title' => $language->title,
            'locale' => $language->locale,
            'base' => $language->base,
            'fallbackType' => $language->fallbackType,
            'fallbacks' => $language->fallbacks,
            'disabled' => $language->isEnabled ? null : true,
        ];
    }

    /** @return array<string, mixed> */
    private static function errorHandlerRow(ErrorHandler $handler): array
    {
        return [
            'code' => $handler->code,
            'handler' => $handler->kind,
            'target' => $handler->target,
            'page' => $handler->page,
        ];
    }
}
