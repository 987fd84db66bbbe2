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
        $php = sprintf('-php%d.%d%s%s', PHP_MAJOR_VERSION, PHP_MINOR_VERSION, PHP_ZTS ? '-zts' : '', PHP_DEBUG ? '-debug' : '');
        $processor = str_replace(['arm64', 'amd64'], ['aarch64', 'x86_64'], php_uname('m'));
        $platform = strtolower(PHP_OS_FAMILY) . '-' . $processor;
        return sprintf('%s-%s-%s%s.%s', $this->value, Package::VERSION, $platform, $this === self::Extension ? $php : '', self::suffix());
    }

    public function cargoArtifact(): string
    {
        return 'lib' . strtr($this->value, '-', '_') . '.' . self::suffix();
    }

    private static function suffix(): string
    {
        return PHP_OS_FAMILY === 'Darwin' ? 'dylib' : 'so';
    }
}
