<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Context\Location;

/**
 * A condition of the project's TypoScript that holds for a page.
 *
 * @internal
 */
final readonly class ActiveCondition
{
    /**
     * @param list<string> $paths what it sets
     * @param string|null $caveat why it may not hold for a real request
     */
    public function __construct(
        public string $label,
        public Location $at,
        public array $paths,
        public ?string $caveat,
    ) {}
}
