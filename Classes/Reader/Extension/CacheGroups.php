<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

/**
 * The groups by which caches can be flushed.
 *
 * @internal
 */
final class CacheGroups
{
    public const OF_CORE = ['all', 'system', 'pages', 'di'];

    /** False while TYPO3 is down, since the groups of extensions are not known then. */
    public static function isUnknown(string $group): bool
    {
        $caches = $GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations'] ?? null;
        if ($caches === null || in_array($group, self::OF_CORE, true)) {
            return false;
        }
        foreach ($caches as $cache) {
            if (in_array($group, (array) ($cache['groups'] ?? []), true)) {
                return false;
            }
        }

        return true;
    }
}
