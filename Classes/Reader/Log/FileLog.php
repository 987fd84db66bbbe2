<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * The logs that lie in files.
 *
 * @internal
 */
enum FileLog: string
{
    case General = 'file';
    case Deprecations = 'deprecations';
}
