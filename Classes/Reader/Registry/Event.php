<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * @internal
 */
final readonly class Event
{
    /** @param int $listenerCount with those of its parents and interfaces */
    public function __construct(public string $class, public ?string $extension, public int $listenerCount) {}
}
