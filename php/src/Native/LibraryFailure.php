<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Failure;

/**
 * No library can be loaded. The doctor and the installer show the cause and the fix apart.
 *
 * @internal
 */
final class LibraryFailure extends Failure
{
    public function __construct(public readonly string $cause, public readonly string $fix)
    {
        parent::__construct("$cause\n$fix");
    }
}
