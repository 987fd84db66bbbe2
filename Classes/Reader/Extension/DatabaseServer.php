<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

/**
 * What is behind one of the site's database connections.
 *
 * @internal
 */
final readonly class DatabaseServer
{
    /** @param string|null $error why it cannot be reached; platform and version are null then */
    public function __construct(
        public string $connection,
        public ?string $platform = null,
        public ?string $version = null,
        public ?string $error = null,
    ) {}
}
