<?php

declare(strict_types=1);

namespace DevMcp\Boot;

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
final readonly class PrivateCaches
{
    public function __construct(private string $folder) {}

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
                (new \ReflectionProperty($frontend, 'backend'))->setValue($frontend, Bootstrap::createCache($name)->getBackend());
            }
        }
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
