<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source;

/**
 * The kinds of source that have a parser.
 *
 * @internal
 */
enum Language: string
{
    case Php = 'php';
    case Fluid = 'fluid';
    /** TSconfig has the same syntax. */
    case TypoScript = 'typoscript';
    case Yaml = 'yaml';
    case Xml = 'xml';
    case Sql = 'sql';

    /** Null for a file that no parser reads. */
    public static function ofFile(string $path): ?self
    {
        $extension = strtolower(pathinfo($path, PATHINFO_EXTENSION));
        if (self::isTemplate($path, $extension)) {
            return self::Fluid;
        }
        if (basename($path) === 'ext_tables.sql') {
            return self::Sql;
        }

        return match ($extension) {
            'php' => self::Php,
            'typoscript', 'tsconfig' => self::TypoScript,
            'yaml', 'yml' => self::Yaml,
            'xml', 'xlf' => self::Xml,
            default => null,
        };
    }

    /** A template may have the extension of any format, so its folder has to tell. */
    private static function isTemplate(string $path, string $extension): bool
    {
        if (str_contains($path, '/Resources/Public/')) {
            return false;
        }
        if ($extension === 'html' && str_contains($path, '/Resources/Private/')) {
            return true;
        }

        return in_array($extension, ['html', 'txt', 'xml', 'json'], true)
            && preg_match('#/(templates|partials|layouts)/|\.fluid\.#i', $path) === 1;
    }
}
