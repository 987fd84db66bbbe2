<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Context\Location;

/**
 * What a source in TypoScript's syntax is used as.
 *
 * @internal
 */
enum Role
{
    case Setup;
    case Constants;
    case PageTsConfig;
    case UserTsConfig;

    /** No site includes it, and its name does not tell. */
    case Unknown;

    public static function byName(Location $source): self
    {
        $name = strtolower($source->name);

        return match (true) {
            preg_match('#^be_(users|groups):|(^|/)user\.tsconfig$|/tsconfig/user/#', $name) === 1 => self::UserTsConfig,
            str_contains($name, 'tsconfig') => self::PageTsConfig,
            str_contains($name, 'constants') => self::Constants,
            preg_match('#^sys_template:|setup\.typoscript$#', $name) === 1 => self::Setup,
            default => self::Unknown,
        };
    }

    public function isTsConfig(): bool
    {
        return $this === self::PageTsConfig || $this === self::UserTsConfig;
    }
}
