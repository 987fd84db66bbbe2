<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Site;

/**
 * A set that core leaves out.
 *
 * @internal
 */
final readonly class RejectedSet
{
    /** @param string|null $dependency the one of its own dependencies that is missing or lacks another */
    public function __construct(public string $name, public string $reason, public ?string $dependency) {}
}
