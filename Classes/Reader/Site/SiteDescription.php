<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Location;

/**
 * A site as TYPO3 has loaded it, with its secrets masked.
 *
 * @internal
 */
final readonly class SiteDescription
{
    /**
     * @param list<BaseVariant> $baseVariants
     * @param string $rootPage its title, or why it has none
     * @param list<LanguageDescription> $languages
     * @param list<ErrorHandler> $errorHandlers
     * @param list<string> $sets
     * @param array<mixed> $routeEnhancers as they are configured, by name
     */
    public function __construct(
        public string $identifier,
        public Location $file,
        public string $base,
        public array $baseVariants,
        public int $rootPageId,
        public string $rootPage,
        public array $languages,
        public array $errorHandlers,
        public array $sets,
        public array $routeEnhancers,
    ) {}
}
