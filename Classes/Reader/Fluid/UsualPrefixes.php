<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Chooses a prefix for a namespace that is not global.
 *
 * @internal
 */
final readonly class UsualPrefixes
{
    public function __construct(private Extensions $extensions) {}

    /**
     * The prefix that the extension's own templates give the namespace, or else the extension's key.
     *
     * @param string $classFile of one of its ViewHelpers
     * @param list<string> $taken
     */
    public function of(string $phpNamespace, string $classFile, array $taken): string
    {
        $key = (string) $this->extensions->ownerOf($classFile);
        foreach ([...$this->mostUsed($phpNamespace, $key), str_replace('_', '', $key)] as $prefix) {
            if ($prefix !== '' && !in_array($prefix, $taken, true)) {
                return $prefix;
            }
        }

        return strtolower(strtr($phpNamespace, '\\', '.'));
    }

    /**
     * A pattern is enough for a count, and spares parsing every template of every extension.
     *
     * @return list<string> the most frequent first
     */
    private function mostUsed(string $phpNamespace, string $extension): array
    {
        $address = ViewHelperNamespace::addressOf($phpNamespace);
        $asAttribute = 'xmlns:([\w.]+)=["\']' . preg_quote($address, '/') . '["\']';
        $inBraces = '{namespace\s+([\w.]+)\s*=\s*' . preg_quote($phpNamespace, '/') . '\s*}';
        $used = [];
        foreach ($this->templatesOf($extension) as $template) {
            if (preg_match("/(?|$asAttribute|$inBraces)/", (string) @file_get_contents($template), $match) === 1) {
                $used[] = $match[1];
            }
        }
        $counts = array_count_values($used);
        arsort($counts);

        return array_map(strval(...), array_keys($counts));
    }

    /** @return array<string> */
    private function templatesOf(string $extension): array
    {
        $package = $this->extensions->active()[$extension] ?? null;
        $folder = $package?->getPackagePath() . 'Resources/Private/';
        if ($package === null || !is_dir($folder)) {
            return [];
        }

        return GeneralUtility::getAllFilesAndFoldersInPath([], $folder, 'html', false, 6, 'node_modules');
    }
}
