<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

/**
 * A package that Composer has installed.
 *
 * @internal
 */
final readonly class ComposerPackage
{
    public function __construct(
        public string $name,
        public string $version,
        public string $folder,
        public bool $isForDevelopment,
    ) {}

    public static function isName(string $text): bool
    {
        return preg_match('~^[a-z0-9][\w.-]{0,100}/[a-z0-9][\w.-]{0,100}$~D', $text) === 1;
    }
}
