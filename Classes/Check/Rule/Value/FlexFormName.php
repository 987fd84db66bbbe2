<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Value;

use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Value\FieldDefinitions;
use DevMcp\Check\Value\WrongValue;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Reader\Xml\XmlElement;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * @internal
 */
final readonly class FlexFormName implements FileRule
{
    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'flexform-name',
            group: Group::Keys,
            level: Level::Error,
            summary: 'A FlexForm names a table that does not exist, or a displayCond names a field that it lacks.',
            reason: 'The form of the record fails. A name that is like no known one may come from an optional '
                . 'extension, and is a warning.',
            reads: [Language::Xml],
        );
    }

    public function check(Source $source): iterable
    {
        $elements = $source->nodes(XmlElement::class);
        if (($elements[0]->path[0] ?? null) !== 'T3DataStructure') {
            return;
        }
        yield from FieldDefinitions::inFlexForm($source, self::ofTables(...));
        $fields = self::fieldsIn($elements);
        foreach ($elements as $element) {
            $isCondition = in_array('displayCond', $element->path, true);
            if (!$isCondition || preg_match('/^\s*FIELD:(?!parentRec\.)([^:]+):/', $element->text, $match) !== 1) {
                continue;
            }
            $wrong = WrongValue::unlessAmong($fields, 'displayCond', trim($match[1]), 'field of this FlexForm');
            if ($wrong !== null) {
                yield $wrong->at($source->at($element->line));
            }
        }
    }

    /**
     * @param array<mixed> $field
     * @return iterable<?WrongValue>
     */
    private static function ofTables(array $field): iterable
    {
        $config = (array) $field['config'];
        $option = ($config['type'] ?? null) === 'group' ? 'allowed' : 'foreign_table';
        $tables = GeneralUtility::trimExplode(',', FieldSummary::text($config[$option] ?? null), true);
        if (($config['internal_type'] ?? 'db') !== 'db') {
            return;
        }
        foreach (array_diff($tables, ['*']) as $table) {
            yield WrongValue::unlessAmong(array_keys($GLOBALS['TCA']), $option, $table, 'table');
        }
    }

    /**
     * @param list<XmlElement> $elements
     * @return list<string> each also with its sheet before it; none if a part of the form lies in another file
     */
    private static function fieldsIn(array $elements): array
    {
        $names = [];
        foreach ($elements as $element) {
            $path = $element->path;
            $parent = $path[count($path) - 2] ?? null;
            if ($parent === 'sheets' && ($element->children === [] || isset($element->attributes['index']))) {
                return [];
            }
            if ($parent === 'el') {
                $name = $element->attributes['index'] ?? $element->name;
                array_push($names, $name, ($path[1] === 'sheets' ? $path[2] : 'sDEF') . ".$name");
            }
        }

        return $names;
    }
}
