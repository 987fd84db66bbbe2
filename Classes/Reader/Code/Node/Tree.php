<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Node;

use PhpParser\Node;

/**
 * A whole PHP file. All rules share its nodes, so a visitor that changes any has to work on a copy.
 *
 * @internal
 */
final readonly class Tree
{
    /** @param array<Node> $statements */
    public function __construct(public array $statements) {}
}
