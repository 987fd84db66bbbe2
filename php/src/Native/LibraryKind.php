<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Package;

/**
 * The two builds of the core, in the order of preference.
 *
 * @internal
 */
enum LibraryKind: string
{
    case Extension = 'devmcp-ext';
    case CAbi = 'devmcp';

    /**
     * The name holds all that a library must match, so one for another version or PHP is never found.
     */
    public function fileName(): string
    {
        $processor = str_replace(['arm64', 'amd64'], ['aarch64', 'x86_64'], php_uname('m'));
        $parts = [$this->value, Package::VERSION, strtolower(PHP_OS_FAMILY), $processor];
        if ($this === self::Extension) {
            $parts[] = self::phpBuild();
        }
        return implode('-', $parts) . '.' . self::suffix();
    }

    public function cargoArtifact(): string
    {
        return 'lib' . strtr($this->value, '-', '_') . '.' . self::suffix();
    }

    private static function phpBuild(): string
    {
        $threads = PHP_ZTS ? '-zts' : '';
        $debug = PHP_DEBUG ? '-debug' : '';
        return 'php' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . $threads . $debug;
    }

    private static function suffix(): string
    {
        return PHP_OS_FAMILY === 'Darwin' ? 'dylib' : 'so';
    }
}
