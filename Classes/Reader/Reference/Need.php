<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

/**
 * Whether the file that a path names has to exist.
 *
 * @internal
 */
enum Need
{
    case Certain;
    case Unknown;

    /** The code tests for the file, writes it, or only compares its name. */
    case None;
}
