<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * A language of a site.
 *
 * @internal
 */
final readonly class LanguageDescription
{
    /**
     * @param string|null $fallbackType null for the default language
     * @param array<int> $fallbacks
     */
    public function __construct(
        public int $id,
        public string $title,
        public string $locale,
        public string $base,
        public ?string $fallbackType,
        public array $fallbacks,
        public bool $isEnabled,
    ) {}
}
