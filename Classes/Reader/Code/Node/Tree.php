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

    /** The `return` that stands in no block, and so always gives the value of the file. */
    public function topLevelReturn(): ?Node\Stmt\Return_
    {
        foreach ($this->statements as $outer) {
            $statements = $outer instanceof Node\Stmt\Namespace_ ? $outer->stmts : [$outer];
            foreach ($statements as $statement) {
                if ($statement instanceof Node\Stmt\Return_) {
                    return $statement;
                }
            }
        }

        return null;
    }
}
