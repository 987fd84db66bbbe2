<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Context\Location;
use DevMcp\Reader\Site\SettingOrigins;
use TYPO3\CMS\Core\Site\Entity\Site;

/**
 * Tells where a constant comes from that is a site setting.
 *
 * @internal
 */
final readonly class SettingLocator
{
    public function __construct(private SettingOrigins $origins) {}

    /** @return \Closure(string): Location it reads the settings only when it is first asked */
    public function for(Site $site): \Closure
    {
        $settings = null;

        return function (string $constant) use ($site, &$settings): Location {
            $settings ??= $this->origins->settingsOf($site);

            return $settings->locate($constant);
        };
    }
}
