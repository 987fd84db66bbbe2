<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * Something that a route enhancer names, with all that it could name there.
 *
 * @internal
 */
final readonly class EnhancerName
{
    /**
     * @param string $kind in words, such as "table"
     * @param string $name empty if the enhancer lacks the key
     * @param string $path the keys below the enhancer, joined with dots
     * @param array<int|string> $known
     * @param bool $isEssential false where routing goes on without it
     * @param array<int|string>|null $fitting those of the known names that are worth suggesting; null for all
     */
    public function __construct(
        public string $kind,
        public string $name,
        public string $path,
        public array $known,
        public bool $isEssential = true,
        public ?array $fitting = null,
    ) {}

    public function exists(): bool
    {
        return in_array($this->name, array_map(strval(...), $this->known), true);
    }
}
