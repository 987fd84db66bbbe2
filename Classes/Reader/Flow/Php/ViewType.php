<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

/**
 * The views that PHP code can hand variables to.
 *
 * @internal
 */
enum ViewType
{
    case Action;
    case Module;
    case Mail;
}
