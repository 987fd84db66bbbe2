<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use PhpParser\Node;
use PhpParser\Node\Expr\BinaryOp\Concat;
use PhpParser\Node\Scalar\Int_;
use PhpParser\Node\Scalar\String_;

/**
 * The value of an expression that needs nothing to run.
 *
 * @internal
 */
final class Literal
{
    /** Null unless it is a string, a whole number, or several of them joined by `.`. */
    public static function textOf(?Node $node): ?string
    {
        if ($node instanceof String_ || $node instanceof Int_) {
            return (string) $node->value;
        }
        if (!$node instanceof Concat) {
            return null;
        }
        $left = self::textOf($node->left);
        $right = self::textOf($node->right);

        return $left === null || $right === null ? null : $left . $right;
    }
}
