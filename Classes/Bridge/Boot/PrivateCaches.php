<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use TYPO3\CMS\Core\Cache\Backend\BackendInterface;
use TYPO3\CMS\Core\Cache\Backend\SimpleFileBackend;
use TYPO3\CMS\Core\Cache\Backend\TransientMemoryBackend;
use TYPO3\CMS\Core\Cache\Backend\Typo3DatabaseBackend;
use TYPO3\CMS\Core\Cache\CacheManager;
use TYPO3\CMS\Core\Cache\Frontend\FrontendInterface;
use TYPO3\CMS\Core\Cache\Frontend\PhpFrontend;
use TYPO3\CMS\Core\Core\Bootstrap;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Keeps a template away from the site's caches: it must neither read stale entries nor write any.
 *
 * @internal
 */
final class PrivateCaches
{
    /** @var array<string, object> our own backends, while the site's stand in for them */
    private static array $setAside = [];

    public function __construct(private readonly string $folder) {}

    /**
     * @return bool whether the server has put a compiled container there
     */
    public function redirectContainerCache(FrontendInterface $cache): bool
    {
        $backend = $cache->getBackend();
        assert($backend instanceof SimpleFileBackend);
        $backend->setCacheDirectory($this->folder);
        $backend->setCache($cache);
        return preg_grep('/\.php$/', scandir($backend->getCacheDirectory()) ?: []) !== [];
    }

    /**
     * Caches that are created during the callback are private. At all other times the site's configuration stands.
     *
     * @template T
     * @param \Closure(): T $create
     * @return T
     */
    public function during(\Closure $create): mixed
    {
        $real = $GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations'];
        foreach ($real as $name => $configuration) {
            $GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations'][$name] = $this->backendFor((string) $name, $configuration) + $configuration;
        }
        try {
            return $create();
        } finally {
            $GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations'] = $real;
        }
    }

    /**
     * For a tool that writes, whose changes must evict the site's pages. Services hold the frontends already,
     * so the backends are swapped under them.
     */
    public function usePageCachesOfSite(): void
    {
        $manager = GeneralUtility::makeInstance(CacheManager::class);
        foreach ($GLOBALS['TYPO3_CONF_VARS']['SYS']['caching']['cacheConfigurations'] as $name => $configuration) {
            $holdsRecords = in_array($name, ['pages', 'rootline', 'hash'], true)
                || (in_array('pages', $configuration['groups'] ?? [], true) && !$this->holdsCode($configuration));
            if ($holdsRecords && $manager->hasCache($name)) {
                $frontend = $manager->getCache($name);
                self::$setAside[$name] = $frontend->getBackend();
                (new \ReflectionProperty($frontend, 'backend'))->setValue($frontend, Bootstrap::createCache($name)->getBackend());
            }
        }
    }

    /** Undoes usePageCachesOfSite(), whichever tool or decorator has led to it. */
    public static function leaveSite(): void
    {
        foreach (self::$setAside as $name => $backend) {
            $frontend = GeneralUtility::makeInstance(CacheManager::class)->getCache($name);
            (new \ReflectionProperty($frontend, 'backend'))->setValue($frontend, $backend);
        }
    }

    /**
     * Puts something between the site's page caches and their backends.
     *
     * @template T of object
     * @param \Closure(BackendInterface): T $wrap
     * @return list<T>
     */
    public static function defer(\Closure $wrap): array
    {
        $wrappers = [];
        foreach (array_keys(self::$setAside) as $name) {
            $frontend = GeneralUtility::makeInstance(CacheManager::class)->getCache($name);
            (new \ReflectionProperty($frontend, 'backend'))->setValue($frontend, $wrappers[] = $wrap($frontend->getBackend()));
        }

        return $wrappers;
    }

    /** Gives one of our file caches another folder. */
    public static function move(string $name, string $folder): void
    {
        $cache = GeneralUtility::makeInstance(CacheManager::class)->getCache($name);
        $backend = $cache->getBackend();
        assert($backend instanceof SimpleFileBackend);
        $backend->setCacheDirectory($folder);
        $backend->setCache($cache);
    }

    /**
     * @param array<string, mixed> $configuration
     * @return array<string, mixed>
     */
    private function backendFor(string $name, array $configuration): array
    {
        $backend = $configuration['backend'] ?? Typo3DatabaseBackend::class;
        $inFiles = ['options' => ['cacheDirectory' => $this->folder]];
        return match (true) {
            $this->holdsCode($configuration) => ['backend' => SimpleFileBackend::class] + $inFiles,
            // These follow the database, which no file tells us about.
            $name === 'database_schema' || in_array('pages', $configuration['groups'] ?? [], true) => ['backend' => TransientMemoryBackend::class, 'options' => []],
            is_a($backend, SimpleFileBackend::class, true) => ['backend' => $backend] + $inFiles,
            default => ['backend' => TransientMemoryBackend::class, 'options' => []],
        };
    }

    /**
     * @param array<string, mixed> $configuration
     */
    private function holdsCode(array $configuration): bool
    {
        return is_a($configuration['frontend'] ?? '', PhpFrontend::class, true);
    }
}
