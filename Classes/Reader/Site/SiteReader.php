<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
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

    public function __construct(private Sites $sites) {}

    /**
     * @return array<string, mixed>
     */
    public function describe(Site $site): array
    {
        $configuration = Core::call('mask', Tree::plain(array_intersect_key($site->getConfiguration(), array_flip(self::SHOWN))));
        $variants = array_map(static fn(array $variant): array => ['base' => $variant['base'] ?? null, 'condition' => $variant['condition'] ?? null], $configuration['baseVariants'] ?? []);
        return Lean::of([
            'site' => $site->getIdentifier(),
            'file' => $this->sites->file($site),
            'base' => (string) $site->getBase(),
            'baseVariants' => Table::of($variants),
            'rootPageId' => $site->getRootPageId(),
            'rootPage' => $this->title($site->getRootPageId()),
            'languages' => Table::of(array_map($this->language(...), $site->getAllLanguages())),
            'errorHandling' => Table::of(array_map($this->errorHandler(...), $configuration['errorHandling'] ?? [])),
            'sets' => $site->getSets(),
            'routeEnhancers' => $configuration['routeEnhancers'] ?? null,
        ]);
    }

    /**
     * @return array<string, mixed>
     */
    private function language(SiteLanguage $language): array
    {
        return [
            'id' => $language->getLanguageId(),
            'title' => $language->getTitle(),
            'locale' => (string) $language->getLocale(),
            'base' => (string) $language->getBase(),
            'fallbackType' => $language->getLanguageId() === 0 ? null : $language->getFallbackType(),
            'fallbacks' => $language->getFallbackLanguageIds(),
            'disabled' => $language->isEnabled() ? null : true,
        ];
    }

    /**
     * @param array<string, mixed> $handler
     * @return array<string, mixed>
     */
    private function errorHandler(array $handler): array
    {
        $targets = ['Page' => 'errorContentSource', 'Fluid' => 'errorFluidTemplate', 'PHP' => 'errorPhpClassFQCN', 'LoginRedirect' => 'loginRedirectTarget'];
        $target = (string) ($handler[$targets[$handler['errorHandler'] ?? ''] ?? ''] ?? '');
        $isPage = preg_match('#^(?:t3://page\?uid=)?(\d{1,10})\b#', $target, $uid) === 1;
        return ['code' => $handler['errorCode'] ?? null, 'handler' => $handler['errorHandler'] ?? null, 'target' => $target, 'page' => $isPage ? $this->title((int) $uid[1]) : null];
    }

    private function title(int $uid): string
    {
        try {
            $page = $this->sites->page($uid);
        } catch (Failure) {
            return '(unknown: the database cannot be reached)';
        }
        return $page === null ? '(does not exist)' : $page['title'] . ($page['hidden'] ? ' (hidden)' : '');
    }
}
