<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Xml\XmlElement;

/**
 * What an XLIFF file holds, and what its name says.
 *
 * @internal
 */
final class Xliff
{
    private const NAME_OF_TRANSLATION = '/^(?<language>[a-z]{2,3}(?:[_-][A-Za-z]{2,4})?)\.(?<original>.+\.xlf)$/D';

    public static function isFile(string $path): bool
    {
        return str_ends_with($path, '.xlf');
    }

    /** @return list<XliffUnit> none if it is no XLIFF file, or a broken one */
    public static function units(Source $source): array
    {
        if (!self::isFile($source->path) || $source->nodes(SyntaxError::class) !== []) {
            return [];
        }

        return array_values(array_filter(array_map(XliffUnit::of(...), $source->nodes(XmlElement::class))));
    }

    /** The file that this one translates, which need not exist. Null if this is no translation. */
    public static function originalOf(string $path): ?string
    {
        if (preg_match(self::NAME_OF_TRANSLATION, basename($path), $name) !== 1) {
            return null;
        }

        return dirname($path) . "/$name[original]";
    }

    /** Where the translation lies beside its original. */
    public static function translationOf(string $path, string $language): string
    {
        return dirname($path) . "/$language." . basename($path);
    }
}
