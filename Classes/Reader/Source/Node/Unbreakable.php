<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Node;

/**
 * Several lines between which no comment can stand, such as one Fluid tag or a multi-line value.
 *
 * @internal
 */
final readonly class Unbreakable
{
    public function __construct(public int $line, public int $lastLine) {}
}
