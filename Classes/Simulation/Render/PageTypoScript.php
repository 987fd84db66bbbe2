<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Reader\TypoScript\Compiled;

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
     * @param Compiled|null $setup null if it does not compile
     */
    public function __construct(public string $version, public array $conditions, public ?Compiled $setup = null) {}
}
