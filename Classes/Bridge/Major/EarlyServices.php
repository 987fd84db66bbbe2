<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use Psr\Container\ContainerInterface;

/**
 * The services that Bootstrap creates anew for each request, beside the request id.
 *
 * @internal
 */
interface EarlyServices
{
    /** @return array<string, object> by service id */
    public function create(ContainerInterface $container): array;
}
