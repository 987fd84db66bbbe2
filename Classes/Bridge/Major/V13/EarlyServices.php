<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major;
use Psr\Container\ContainerInterface;

/**
 * @internal
 */
final class EarlyServices implements Major\EarlyServices
{
    public function create(ContainerInterface $container): array
    {
        return [];
    }
}
