<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * Core does not say which FlexForm it cannot parse, and TYPO3 13 does not even boot with one.
 *
 * @internal
 */
final class BrokenFlexForms
{
    private const CORE_PARSE_ERROR = 1478106090;

    /** @return iterable<array{string, int}> the project's FlexForm files that are no valid XML, each with a line */
    public static function behind(\Throwable $error): iterable
    {
        if ($error->getCode() !== self::CORE_PARSE_ERROR) {
            return;
        }
        foreach (Installation::current()->ownCode as $folder) {
            foreach (Files::below("$folder/Configuration", '/\.xml$/iD') as $file) {
                $line = self::lineOfError($file);
                if ($line !== null) {
                    yield [$file, $line];
                }
            }
        }
    }

    private static function lineOfError(string $file): ?int
    {
        libxml_use_internal_errors(true);
        libxml_clear_errors();
        if (simplexml_load_file($file, options: LIBXML_NONET) !== false) {
            return null;
        }

        return libxml_get_errors()[0]->line ?? 1;
    }
}
