<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Resolves the paths in TYPO3's configuration.
 *
 * @internal
 */
final class ExtensionPaths
{
    /**
     * @param list<string> $paths each with `EXT:`, absolute, or from the public folder
     * @return list<string> absolute
     */
    public static function existingFiles(array $paths): array
    {
        $files = [];
        foreach ($paths as $path) {
            $file = GeneralUtility::getFileAbsFileName($path);
            if (is_file($file)) {
                $files[] = $file;
            }
        }

        return $files;
    }
}
