<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\TsConfigIncludes;
use DevMcp\Reader\Site\Sites;
use TYPO3\CMS\Backend\Utility\BackendUtility;
use TYPO3\CMS\Core\Site\Entity\NullSite;

/**
 * What core's PageTsConfigFactory computes, with origins, and without any user's overrides.
 *
 * @internal
 */
final readonly class PageTsConfig
{
    public function __construct(
        private TsConfigIncludes $includes,
        private Compiler $compiler,
        private SettingLocator $settings,
        private Sites $sites,
    ) {}

    public function of(int $uid): Compiled
    {
        $record = $uid === 0 ? [] : $this->sites->existingPage($uid);
        $rootline = BackendUtility::BEgetRootLine($uid, '', true);
        $site = $this->sites->of($rootline);
        ksort($rootline);
        $conditions = new Conditions([
            'fullRootLine' => $rootline,
            'site' => $site ?? new NullSite(),
            'page' => $record,
            'pageId' => $uid,
        ]);
        $settings = $this->includes->ofSettings($site, $site === null ? null : $this->settings->for($site));
        $constants = $this->compiler->compile($settings, $conditions, null);

        return $this->compiler->compile($this->includes->ofPage($rootline), $conditions, $constants);
    }
}
