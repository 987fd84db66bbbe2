<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\View;

use DevMcp\Reader\TypoScript\Node;

/**
 * A node below the path that was asked for.
 *
 * @internal
 */
final readonly class Row
{
    /**
     * @param string $path from the node that was asked for
     * @param int $leftOut how many values below it get no row
     */
    public function __construct(public string $path, public Node $node, public int $leftOut = 0) {}

    public function pathBelow(string $parent): string
    {
        return ltrim("$parent.$this->path", '.');
    }
}
