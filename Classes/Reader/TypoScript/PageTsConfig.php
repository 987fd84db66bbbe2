<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Reader\Site\SettingOrigins;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\Source\HashingTokenizer;
use DevMcp\Reader\TypoScript\Source\Sources;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Site\Entity\NullSite;
use TYPO3\CMS\Core\Site\Entity\Site;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\RootInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\SiteInclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TsConfigTreeBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What core's PageTsConfigFactory computes, with origins, and without any user's overrides.
 *
 * @internal
 */
final readonly class PageTsConfig
{
    public function __construct(
        private TsConfigTreeBuilder $treeBuilder,
        private Compiler $compiler,
        private SettingOrigins $settings,
        private Sites $sites,
    ) {}

    public function of(int $uid): Compiled
    {
        $record = $uid === 0 ? [] : $this->sites->existingPage($uid);
        $rootline = BackendUtility::BEgetRootLine($uid, '', true);
        $site = $this->sites->of($rootline);
        ksort($rootline);
        $conditions = new Conditions(static fn(): array => ['fullRootLine' => $rootline, 'site' => $site ?? new NullSite(), 'page' => $record, 'pageId' => $uid]);

        $read = fn(TokenizerInterface $tokenizer): RootInclude => $this->treeBuilder->getPagesTsConfigTree($rootline, $tokenizer);
        // Listeners may add text that rests on anything, so the texts themselves are the key.
        $names = array_map(static fn(IncludeInterface $include): string => $include->getName(), [...$read($hashing = new HashingTokenizer())->getNextChild()]);
        $sources = new Sources(
            ['tsconfig', $names, $hashing->hash, array_filter(array_column($rootline, 'tsconfig_includes', 'uid'))],
            $read,
            fn(IncludeInterface $include): ?string => $this->placeOf($include->getName(), array_column($rootline, null, 'uid')),
            static fn(): null => null,
        );
        return $this->compiler->compile($sources, $conditions, $this->compiler->compile($this->siteSettings($site), $conditions, null));
    }

    /**
     * @param array<int, array<string, mixed>> $pages by uid
     */
    private function placeOf(string $name, array $pages): ?string
    {
        if (preg_match('/^pagesTsConfig-page-(\d+)-(?:tsConfig|includes-(\d+))$/', $name, $match) !== 1) {
            return null;
        }
        return isset($match[2])
            ? GeneralUtility::trimExplode(',', $pages[(int) $match[1]]['tsconfig_includes'], true)[(int) $match[2]]
            : "pages:$match[1]:TSconfig";
    }

    /**
     * They are the constants of TSconfig.
     */
    private function siteSettings(?Site $site): Sources
    {
        $origins = null;
        return new Sources(
            ['settings', $site?->getIdentifier()],
            static function (TokenizerInterface $tokenizer) use ($site): RootInclude {
                $values = $site?->getSettings()->getAllFlat() ?? [];
                $include = new SiteInclude();
                $include->setLineStream($tokenizer->tokenize(implode("\n", array_map(static fn(int|string $key, mixed $value): string => "$key = $value", array_keys($values), $values))));
                $root = new RootInclude();
                $root->addChild($include);
                return $root;
            },
            static fn(): null => null,
            function (string $key) use ($site, &$origins): ?string {
                return $site === null ? null : SettingOrigins::placeIn($origins ??= $this->settings->of($site), $key);
            },
        );
    }
}
