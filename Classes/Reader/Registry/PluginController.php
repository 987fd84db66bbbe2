<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * One controller of an Extbase plugin.
 *
 * @internal
 */
final readonly class PluginController
{
    /**
     * @param string $extension Extbase's name for it, such as "SitePackage"
     * @param list<string> $actions without the suffix "Action"
     * @param list<string> $uncachedActions
     */
    public function __construct(
        public string $extension,
        public string $plugin,
        public string $class,
        public string $alias,
        public array $actions,
        public array $uncachedActions,
    ) {}
}
