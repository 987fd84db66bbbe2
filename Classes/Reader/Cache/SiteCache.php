<?php

declare(strict_types=1);

namespace DevMcp\Reader\Cache;

use DevMcp\Context\Installation;
use DevMcp\Context\Memo;

/**
 * Tells when the browser still sees an older state than we do. On an unchanged site the entries of its
 * `core` cache equal ours byte for byte, whereas their times would raise false alarms after a checkout.
 *
 * @internal
 */
final readonly class SiteCache
{
    public const TCA = 'tca_base_';
    public const LOCAL_CONFIGURATION = 'ext_localconf_';
    public const SITES = 'sites-configuration';
    public const SETS = 'Sets_';
    public const SETTINGS = 'SiteSettings_';
    public const MIDDLEWARES = 'middlewares_';
    public const MODULES = 'BackendModules_';
    public const CONTENT_BLOCKS = 'ContentBlocks_Raw';

    public const ALL = [
        self::TCA,
        self::LOCAL_CONFIGURATION,
        self::SITES,
        self::SETS,
        self::SETTINGS,
        self::MIDDLEWARES,
        self::MODULES,
        self::CONTENT_BLOCKS,
    ];

    private const CORE = '/cache/code/core/';

    public function __construct(private Installation $installation, private Memo $memo) {}

    /** @param string ...$prefixes of the entries that an answer rests on */
    public function warning(string ...$prefixes): ?string
    {
        if (!$this->isStale(...$prefixes)) {
            return null;
        }

        return "The site's cache is older than its files, so the browser still shows the old state. Call flush_cache.";
    }

    public function isStale(string ...$prefixes): bool
    {
        $ours = $this->installation->generation . self::CORE;
        $theirs = $this->folderOfSite() . self::CORE;
        foreach (@scandir($ours) ?: [] as $entry) {
            foreach ($prefixes as $prefix) {
                if (str_starts_with($entry, $prefix) && $this->differs($ours . $entry, $theirs . $entry)) {
                    return true;
                }
            }
        }

        return false;
    }

    private function folderOfSite(): string
    {
        $options = $GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations']['core']['options'] ?? [];

        return $this->installation->absolute($options['cacheDirectory'] ?? $this->installation->project->var);
    }

    private function differs(string $ours, string $theirs): bool
    {
        $status = @stat($theirs);
        if ($status === false) {
            return false;
        }
        $compare = static function () use ($ours, $theirs): bool {
            $content = @file_get_contents($theirs);

            return $content !== false && $content !== @file_get_contents($ours);
        };
        // PHP's file times are whole seconds, so a file of this second may change again unseen.
        if ($status['ctime'] >= time() - 1) {
            return $compare();
        }

        return $this->memo->get([self::class, $theirs, $status['ino'], $status['size'], $status['ctime']], $compare);
    }
}
