<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

/**
 * The TypoScript that a render is about to use.
 *
 * @internal
 */
final readonly class PageTypoScript
{
    /**
     * @param string $version differs if the TypoScript does, whatever core's cache would think
     * @param list<ActiveCondition> $conditions
     */
    public function __construct(public string $version, public array $conditions) {}
}
