<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Node;

/**
 * Lines that run only after the code has asked for a version, a class or an extension.
 *
 * @internal
 */
final readonly class Guard
{
    public function __construct(public int $line, public int $lastLine) {}

    public function encloses(int $line): bool
    {
        return $this->line <= $line && $line <= $this->lastLine;
    }
}
