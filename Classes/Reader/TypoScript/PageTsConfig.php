<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\TsConfigIncludes;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Failure;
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

    /** @throws Failure for an import cycle, or past a limit */
    public function of(int $uid): Compiled
    {
        $compiled = $this->asFarAsPossible($uid);
        $compiled->refuseIfIncomplete();

        return $compiled;
    }

    /** It leaves out an import that closes a cycle, and the statements past a limit. */
    public function asFarAsPossible(int $uid): Compiled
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
