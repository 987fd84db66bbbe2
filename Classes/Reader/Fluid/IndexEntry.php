<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

/**
 * A ViewHelper under the name that a template would use.
 *
 * @internal
 */
final readonly class IndexEntry
{
    /**
     * @param string $class for a component, the namespace of its collection
     * @param string $file absolute; for a component, its template
     * @param string|null $xmlns the attribute that a template needs for it
     * @param list<string> $overrides the classes that have the same name and lose
     */
    public function __construct(
        public string $name,
        public string $class,
        public string $file,
        public ?string $xmlns,
        public ?string $summary,
        public array $overrides,
        public bool $isComponent = false,
    ) {}
}
