<?php

declare(strict_types=1);

namespace DevMcp\Runtime;

/**
 * This package itself.
 *
 * @internal
 */
final class Package
{
    public const NAME = 'devmcp/typo3-dev-mcp';
    public const VERSION = '0.1.0';

    public static function path(string $inner = ''): string
    {
        return rtrim(dirname(__DIR__, 2) . '/' . $inner, '/');
    }
}
