<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Source;

use DevMcp\Context\Installation;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The folders outside any extension that TypoScript imports from, such as fileadmin. The server does not watch them.
 *
 * @internal
 */
final class UnwatchedFolders
{
    /**
     * @return list<string>
     */
    public static function of(Sources $sources): array
    {
        $paths = [...self::pathsIn($sources->tree()), ...$sources->tokenizer->imports];
        $folders = [];
        foreach (array_unique(preg_grep('#^(EXT:|site:|\./|$)#', $paths, PREG_GREP_INVERT) ?: []) as $path) {
            $path = GeneralUtility::getFileAbsFileName($path);
            $real = realpath($path) ?: $path;
            if ($path !== '' && !Installation::current()->isOwn($real) && !Installation::current()->isThirdParty($real)) {
                array_push($folders, $path, dirname($path));
            }
        }
        return array_values(array_unique($folders));
    }

    /**
     * @param list<string> $folders
     */
    public static function fingerprint(array $folders): string
    {
        $hashes = [];
        foreach (array_filter($folders, is_dir(...)) as $folder) {
            foreach (preg_grep('/\.(typoscript|tsconfig)$/', scandir($folder) ?: []) ?: [] as $name) {
                $hashes["$folder/$name"] = @hash_file('xxh3', "$folder/$name");
            }
        }
        return hash('xxh3', serialize($hashes));
    }

    /**
     * @return iterable<string>
     */
    private static function pathsIn(IncludeInterface $include): iterable
    {
        yield $include->getPath();
        foreach ($include->getNextChild() as $child) {
            foreach (self::pathsIn($child) as $path) {
                yield $path;
            }
        }
    }
}
