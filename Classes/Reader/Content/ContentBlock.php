<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

/**
 * @internal
 */
final readonly class ContentBlock
{
    /** @param string $folder from the project's root */
    public function __construct(
        public string $name,
        public string $table,
        public string $typeName,
        public string $extension,
        public string $folder,
    ) {}
}
