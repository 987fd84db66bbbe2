<?php

declare(strict_types=1);

namespace DevMcp\Check\Site;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\Source\File;

/**
 * The site's caches that are older than the files, so that the browser shows an old state.
 *
 * @internal
 */
final readonly class StaleCaches implements Check
{
    /** Entries that we build too, and so can compare. */
    private const COMPARED = [
        SiteCache::TCA => '#/Configuration/TCA/#',
        SiteCache::LOCAL_CONFIGURATION => '#/ext_localconf\.php$#',
        SiteCache::SITES => '#/sites/[^/]+/(?!settings).*\.ya?ml$#',
        SiteCache::SETS => '#/Sets/.*\.yaml$#',
        SiteCache::SETTINGS => '#/settings[\w.]*\.yaml$#',
        SiteCache::MIDDLEWARES => '#/RequestMiddlewares\.php$#',
        SiteCache::MODULES => '#/Backend/Modules\.php$#',
        SiteCache::CONTENT_BLOCKS => '#/ContentBlocks/.*\.yaml$#',
    ];

    /** For these only the times tell. */
    private const TIMED = [
        'code/typoscript' => '#\.(typoscript|tsconfig)$#',
        'data/l10n' => '#\.xlf$#',
        'code/di' => '#/Services\.(yaml|php)$#',
        'data/assets' => '#/(Icons|JavaScriptModules)\.php$#',
    ];

    public function __construct(private SiteCache $cache, private Sites $sites, private Installation $installation) {}

    public function name(): string
    {
        return 'caches';
    }

    public function run(Scope $scope): iterable
    {
        $this->sites->all();
        foreach (self::COMPARED as $entry => $pattern) {
            yield from $this->cache->warning($entry) === null ? [] : [self::finding(self::newest($scope, $pattern), rtrim($entry, '_'))];
        }
        foreach (self::TIMED as $folder => $pattern) {
            $file = self::newest($scope, $pattern);
            $times = $file === null ? [] : array_map(static fn(string $entry): int => (int) @filemtime($entry), array_filter(Files::glob($this->installation->project->var, "/cache/$folder/*"), is_file(...)));
            yield from $file !== null && $times !== [] && min($times) < filemtime($file->path) ? [self::finding($file, basename($folder))] : [];
        }
    }

    private static function finding(?File $file, string $cache): Finding
    {
        $message = "The site's cache ($cache) is older than " . ($file === null ? 'its files' : 'this file') . ', so the browser still shows the old state.';

        return Finding::warning('cache-stale', $file?->name, $message, 'Call flush_cache. Flushing the page caches may not be enough.');
    }

    private static function newest(Scope $scope, string $pattern): ?File
    {
        $files = array_filter($scope->files(), static fn(File $file): bool => preg_match($pattern, $file->path) === 1);
        $times = array_map(static fn(File $file): int => (int) @filemtime($file->path), $files);
        arsort($times);

        return $files[array_key_first($times) ?? ''] ?? null;
    }
}
