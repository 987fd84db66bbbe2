<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * Lists files in an order that does not depend on the locale or the file system.
 *
 * @internal
 */
final class Files
{
    /**
     * @param string $pattern a regular expression for the whole path
     * @return list<string>
     */
    public static function below(string $folder, string $pattern): array
    {
        if (!is_dir($folder)) {
            return [];
        }
        $flags = \FilesystemIterator::SKIP_DOTS | \FilesystemIterator::CURRENT_AS_PATHNAME;
        $walk = new \RecursiveIteratorIterator(new \RecursiveDirectoryIterator($folder, $flags));
        $files = preg_grep($pattern, iterator_to_array($walk, false)) ?: [];
        sort($files);

        return $files;
    }

    /**
     * @param string $start taken literally, even if it holds a `*` or a bracket
     * @param string $pattern a glob that continues it
     * @return list<string>
     */
    public static function glob(string $start, string $pattern): array
    {
        $paths = glob(addcslashes($start, '*?[\\') . $pattern, GLOB_NOSORT) ?: [];
        sort($paths, SORT_STRING);

        return $paths;
    }
}
