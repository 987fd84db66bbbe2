<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

/**
 * How well we know who reads the keys at a position.
 *
 * @internal
 */
enum Knowledge
{
    /** The reader throws for a key that it does not know. */
    case Enforced;

    case Complete;

    /** Listeners or data processors get to see the keys too. */
    case Shared;

    /** The keys were gathered from many places, and some may be missing. */
    case Partial;

    /** Code that we cannot follow gets them, or the user chooses them. */
    case Open;
}
