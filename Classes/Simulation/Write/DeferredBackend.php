<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Cache\Backend\BackendInterface;
use TYPO3\CMS\Core\Cache\Backend\TaggableBackendInterface;
use TYPO3\CMS\Core\Cache\Backend\TransientMemoryBackend;

/**
 * Stands in for one of the site's caches during a transaction, and notes what is to be evicted. Done at once, a
 * web request could cache the old rows again before the commit, and on MySQL a flush would commit by itself.
 *
 * @internal
 */
#[Exclude]
final class DeferredBackend extends TransientMemoryBackend
{
    /** @var list<\Closure(): mixed> */
    private array $evictions = [];

    public function __construct(private readonly BackendInterface $real) {}

    /** @param array<string> $tags */
    public function set($entryIdentifier, $data, array $tags = [], $lifetime = null): void {}

    public function flush(): void
    {
        $this->evictions[] = $this->real->flush(...);
        parent::flush();
    }

    public function flushByTag($tag): void
    {
        $real = $this->real;
        if ($real instanceof TaggableBackendInterface) {
            $this->evictions[] = static fn() => $real->flushByTag($tag);
        }
        parent::flushByTag($tag);
    }

    /** @param array<string> $tags */
    public function flushByTags(array $tags): void
    {
        foreach ($tags as $tag) {
            $this->flushByTag($tag);
        }
    }

    public function remove($entryIdentifier): bool
    {
        $this->evictions[] = fn(): bool => $this->real->remove($entryIdentifier);

        return parent::remove($entryIdentifier);
    }

    public function evict(): void
    {
        foreach ($this->evictions as $eviction) {
            $eviction();
        }
    }
}
