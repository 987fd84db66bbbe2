<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Context\Location;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A log entry, warning or deprecation of a render, and how often it came.
 *
 * @internal
 */
#[Exclude]
final class LogMessage
{
    public int $times = 0;

    /** @param Location|null $at in the project's own code, or else the name of the logger */
    public function __construct(
        public readonly string $level,
        public readonly string $message,
        public readonly ?Location $at,
    ) {}

    /** Whether it is a mere remark that points at none of the project's code. */
    public function isForeignRemark(): bool
    {
        return in_array($this->level, ['deprecation', 'notice'], true) && $this->at?->file() === null;
    }
}
