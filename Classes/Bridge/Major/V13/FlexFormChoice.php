<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major\FlexFormChoice as Choice;
use DevMcp\Bridge\Tca\ChosenStructure;
use TYPO3\CMS\Core\Configuration\FlexForm\FlexFormTools;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * A column lists its definitions under the values of one or two pointer fields, such as `news_pi1,list` or `*,teaser`.
 *
 * @internal
 */
final readonly class FlexFormChoice implements Choice
{
    public function __construct(private FlexFormTools $tools) {}

    public function definitionsByType(string $table, string $field): array
    {
        $found = [];
        foreach (self::definitions($table, $field) as $key => $definition) {
            if ($key !== 'default') {
                [$first, $second] = explode(',', "$key,*");
                $found[$first === '*' ? $second : $first] = $definition;
            }
        }

        return $found;
    }

    public function defaultDefinition(string $table, string $field): ?string
    {
        return self::definitions($table, $field)['default'] ?? null;
    }

    public function rowOfType(string $table, string $field, string $type): array
    {
        $typeField = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? null;
        $pointers = self::pointers($table, $field);
        $isRecordType = is_string($typeField) && isset($GLOBALS['TCA'][$table]['types'][$type]);
        if ($isRecordType && ($pointers === [] || in_array($typeField, $pointers, true))) {
            return [$typeField => $type];
        }
        if ($pointers === []) {
            return [];
        }
        $row = [$pointers[0] => $type];

        // Content that is chosen by anything but its CType is a plugin.
        return $table === 'tt_content' ? $row + ['CType' => 'list'] : $row;
    }

    public function choose(string $table, string $field, array $column, array $row): ChosenStructure
    {
        // Core throws for a row that lacks a pointer field.
        $row += array_fill_keys(self::pointers($table, $field), '');
        $identifier = $this->tools->getDataStructureIdentifier($column, $table, $field, $row);
        $tree = @$this->tools->parseDataStructureByIdentifier($identifier);
        $key = json_decode($identifier, true)['dataStructureKey'] ?? null;
        if ($key === null) {
            return new ChosenStructure($tree, 'default', null);
        }
        [$first, $second] = explode(',', "$key,*");
        $name = in_array($second, ['*', 'list'], true) ? $first : $second;

        return new ChosenStructure($tree, $name, self::definitions($table, $field)[$key] ?? null);
    }

    /** @return array<string> */
    private static function definitions(string $table, string $field): array
    {
        $definitions = $GLOBALS['TCA'][$table]['columns'][$field]['config']['ds'] ?? null;

        return is_array($definitions) ? array_filter($definitions, is_string(...)) : [];
    }

    /** @return list<string> */
    private static function pointers(string $table, string $field): array
    {
        $pointers = $GLOBALS['TCA'][$table]['columns'][$field]['config']['ds_pointerField'] ?? '';

        return GeneralUtility::trimExplode(',', $pointers, true);
    }
}
