<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Answer\Tree;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\Site\Entity\SiteLanguage;

/**
 * Describes a site as TYPO3 has loaded it, with imports and placeholders resolved.
 *
 * @internal
 */
final readonly class SiteReader
{
    private const SHOWN = ['baseVariants', 'errorHandling', 'routeEnhancers'];

    /** The key that holds the target, for each kind of error handler. */
    private const TARGETS = [
        'Page' => 'errorContentSource',
        'Fluid' => 'errorFluidTemplate',
        'PHP' => 'errorPhpClassFQCN',
        'LoginRedirect' => 'loginRedirectTarget',
    ];

    public function __construct(private Sites $sites) {}

    public function describe(Site $site): SiteDescription
    {
        $shown = array_intersect_key($site->getConfiguration(), array_flip(self::SHOWN));
        $configuration = Core::call('mask', Tree::plain($shown));

        return new SiteDescription(
            identifier: $site->getIdentifier(),
            file: $this->sites->locate($site),
            base: (string) $site->getBase(),
            baseVariants: array_map(self::baseVariant(...), array_values($configuration['baseVariants'] ?? [])),
            rootPageId: $site->getRootPageId(),
            rootPage: $this->title($site->getRootPageId()),
            languages: array_map(self::language(...), array_values($site->getAllLanguages())),
            errorHandlers: array_map($this->errorHandler(...), array_values($configuration['errorHandling'] ?? [])),
            sets: $site->getSets(),
            routeEnhancers: (array) ($configuration['routeEnhancers'] ?? []),
        );
    }

    /** @param array<string, mixed> $variant */
    private static function baseVariant(array $variant): BaseVariant
    {
        return new BaseVariant((string) ($variant['base'] ?? ''), (string) ($variant['condition'] ?? ''));
    }

    private static function language(SiteLanguage $language): LanguageDescription
    {
        return new LanguageDescription(
            id: $language->getLanguageId(),
            title: $language->getTitle(),
            locale: (string) $language->getLocale(),
            base: (string) $language->getBase(),
            fallbackType: $language->getLanguageId() === 0 ? null : $language->getFallbackType(),
            fallbacks: $language->getFallbackLanguageIds(),
            isEnabled: $language->isEnabled(),
        );
    }

    /** @param array<string, mixed> $handler */
    private function errorHandler(array $handler): ErrorHandler
    {
        $kind = (string) ($handler['errorHandler'] ?? '');
        $target = (string) ($handler[self::TARGETS[$kind] ?? ''] ?? '');
        $isPage = preg_match('#^(?:t3://page\?uid=)?(\d{1,10})\b#', $target, $match) === 1;
        $page = $isPage ? $this->title((int) $match[1]) : null;

        return new ErrorHandler($handler['errorCode'] ?? null, $kind, $target, $page);
    }

    private function title(int $uid): string
    {
        try {
            $page = $this->sites->page($uid);
        } catch (Failure) {
            return '(unknown: the database cannot be reached)';
        }
        if ($page === null) {
            return '(does not exist)';
        }

        return $page['hidden'] ? "$page[title] (hidden)" : (string) $page['title'];
    }
}
