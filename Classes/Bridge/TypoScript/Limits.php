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

    /** How often a value is copied on from one copy to the next. Its history holds every step. */
    public const COPIES_IN_A_CHAIN = 100;

    /** Each copy of a path into itself doubles it. */
    public const VALUES_IN_A_COPY = 20_000;
}
