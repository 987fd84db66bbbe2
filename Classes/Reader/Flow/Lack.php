<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Walk\Call;

/**
 * A variable that a partial or a section always needs, and that one call does not give.
 *
 * @internal
 */
final readonly class Lack
{
    /**
     * @param list<string> $given
     * @param bool $isDeclared whether an `f:argument` requires it, so that Fluid throws an exception
     */
    public function __construct(
        public Call $call,
        public string $name,
        public Location $usedAt,
        public array $given,
        public bool $isDeclared,
    ) {}
}
