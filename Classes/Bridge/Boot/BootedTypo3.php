<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use Psr\Container\ContainerInterface;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * What a finished boot leaves behind.
 *
 * @internal
 */
#[Exclude]
final readonly class BootedTypo3
{
    public function __construct(
        public ContainerInterface $container,
        public PrivateCaches $caches,
        public GatedLogManager $logs,
        public RequestState $requestState,
    ) {}
}
