<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

/**
 * What we refuse to compile. PHP copies, stores and frees a tree by recursion, and crashes when its stack runs out.
 *
 * @internal
 */
final class Limits
{
    /** The keys in one path. */
    public const DEPTH = 100;
}
