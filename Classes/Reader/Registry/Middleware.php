<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Bridge\Registry\DeclaredMiddleware;
use DevMcp\Context\Location;

/**
 * A middleware at its place in a stack.
 *
 * @internal
 */
final readonly class Middleware
{
    /**
     * @param int|null $position from 1; null for a disabled one
     * @param list<Location> $places where it is registered, and then where it is changed
     * @param list<string> $extensions those in which the places lie
     */
    public function __construct(
        public DeclaredMiddleware $declared,
        public ?int $position,
        public array $places,
        public array $extensions,
    ) {}
}
