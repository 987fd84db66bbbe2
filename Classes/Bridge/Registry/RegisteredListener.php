<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

/**
 * @internal
 */
final readonly class RegisteredListener
{
    public function __construct(
        public string $event,
        public string $identifier,
        public string $service,
        public string $method,
    ) {}
}
