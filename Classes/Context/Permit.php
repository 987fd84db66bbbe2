<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * A scope, which `--scopes` or a token grants.
 *
 * @internal
 */
enum Permit: string
{
    case Reference = 'reference';
    case Content = 'content';
    case Write = 'write';
    case System = 'system';
}
