<?php

declare(strict_types=1);

namespace DevMcp\Reader\Value;

use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Lists the files of a folder at any depth.
 *
 * @internal
 */
final class FolderFiles
{
    /**
     * @param string $endings with commas between them
     * @return list<string> below the folder's real path; none if it does not exist
     */
    public static function below(string $folder, string $endings): array
    {
        $real = $folder === '' ? false : realpath($folder);
        if ($real === false || !is_dir($real)) {
            return [];
        }

        return array_values(GeneralUtility::getAllFilesAndFoldersInPath(
            [],
            "$real/",
            $endings,
            recursivityLevels: 12,
            excludePattern: 'node_modules',
        ));
    }
}
