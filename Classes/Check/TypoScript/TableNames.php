<?php

declare(strict_types=1);

namespace DevMcp\Check\TypoScript;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;

/**
 * Tables, fields and presets that TypoScript and TSconfig name.
 *
 * @internal
 */
final class TableNames
{
    /** @return iterable<Finding> */
    public function inSetup(Compiled $setup): iterable
    {
        foreach ($setup->root->values() as $path => $node) {
            $parent = str_ends_with($path, '.table') ? (string) $setup->root->at(substr($path, 0, -6))?->value : '';
            if (preg_match('/^(CONTENT|database-query|.*DatabaseQueryProcessor)$/D', $parent) === 1 && preg_match('/^\w+$/D', (string) $node->value) === 1) {
                yield from self::check($node, 'table', (string) $node->value, array_keys($GLOBALS['TCA']));
            }
        }
    }

    /** @return iterable<Finding> */
    public function inTsConfig(Compiled $tsConfig): iterable
    {
        foreach (['TCEFORM', 'TCAdefaults'] as $option) {
            foreach (array_diff_key($tsConfig->root->at($option)?->children() ?? [], ['suggest' => 0, 'colorPalette' => 0]) as $table => $ofTable) {
                yield from self::check($ofTable, 'table', (string) $table, array_keys($GLOBALS['TCA']));
                foreach (isset($GLOBALS['TCA'][$table]) ? array_diff_key($ofTable->children(), ['colorPalette' => 0, 'pid' => 0]) : [] as $field => $node) {
                    yield from self::check($node, "field of $table", (string) $field, array_keys($GLOBALS['TCA'][$table]['columns'] ?? []));
                }
            }
        }
        $presets = array_keys($GLOBALS['TYPO3_CONF_VARS']['RTE']['Presets'] ?? []);
        foreach ($presets === [] ? [] : $tsConfig->root->at('RTE')?->values() ?? [] as $path => $node) {
            yield from str_ends_with($path, '.preset') ? self::check($node, 'RTE preset', (string) $node->value, $presets) : [];
        }
    }

    /**
     * A warning, since the name may be that of an optional extension.
     *
     * @param list<int|string> $known
     * @return iterable<Finding>
     */
    private static function check(Node $node, string $what, string $name, array $known): iterable
    {
        $first = in_array($name, $known, true) ? null : ($node->value === null ? $node->values()->current() : $node);
        if ($first !== null) {
            yield Finding::warning('typoscript-name', $first->lastWrite()?->at, "There is no $what named $name, so this has no effect.", Nearest::suggest($name, $known, 'Correct or remove it.'));
        }
    }
}
