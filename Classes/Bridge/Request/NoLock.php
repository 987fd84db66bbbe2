<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Request;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Locking\LockingStrategyInterface;

/**
 * A lock that is always free, and that wins against every other strategy.
 *
 * @internal
 */
#[Exclude]
final class NoLock implements LockingStrategyInterface
{
    public function __construct($subject) {}

    public static function getCapabilities(): int
    {
        return self::LOCK_CAPABILITY_EXCLUSIVE | self::LOCK_CAPABILITY_SHARED | self::LOCK_CAPABILITY_NOBLOCK;
    }

    public static function getPriority(): int
    {
        return PHP_INT_MAX;
    }

    public function acquire($mode = self::LOCK_CAPABILITY_EXCLUSIVE): bool
    {
        return true;
    }

    public function release(): bool
    {
        return true;
    }

    public function destroy(): void {}

    public function isAcquired(): bool
    {
        return true;
    }
}
