<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class EventDetails
{
    /**
     * @param list<Listener> $listeners in call order
     * @param bool $exists false where listeners wait for a class that is not installed
     * @param list<string> $methods the signatures of the public ones, like $properties
     * @param list<string> $properties
     */
    public function __construct(
        public array $listeners,
        public bool $exists,
        public ?Location $at = null,
        public ?string $summary = null,
        public ?string $deprecation = null,
        public array $methods = [],
        public array $properties = [],
    ) {}
}
