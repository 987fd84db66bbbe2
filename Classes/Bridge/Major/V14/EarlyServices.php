<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Clock\RequestClock;

/**
 * @internal
 */
final class EarlyServices implements Major\EarlyServices
{
    public function create(ContainerInterface $container): array
    {
        // The clock is in no changelog, so not every release of 14 is known to have it.
        if (!$container->has(RequestClock::class)) {
            return [];
        }

        return [RequestClock::class => RequestClock::create()];
    }
}
