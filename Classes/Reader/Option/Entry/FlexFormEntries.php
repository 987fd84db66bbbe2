<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Entry;

use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Xml\XmlElement;

/**
 * The XML of a FlexForm as the array that TYPO3 makes of it.
 *
 * @internal
 */
final class FlexFormEntries
{
    /** TYPO3 no longer looks into this element. Here its children take its place, as they have to in the file. */
    public const OLD_WRAPPER = 'TCEforms';

    /** Null for XML of another kind. */
    public static function of(Source $source): ?Entry
    {
        if (!str_contains($source->text(), '<T3DataStructure')) {
            return null;
        }
        $root = $source->nodes(XmlElement::class)[0] ?? null;

        return $root?->name === 'T3DataStructure' ? self::entryOf($root) : null;
    }

    private static function entryOf(XmlElement $element): Entry
    {
        $children = [];
        foreach ($element->children as $child) {
            $entry = self::entryOf($child);
            array_push($children, ...($child->name === self::OLD_WRAPPER ? $entry->children : [$entry]));
        }
        $name = $element->attributes['index'] ?? (string) preg_replace('/^n(?=\d+$)/', '', $element->name);
        $value = $children === [] ? trim($element->text) : null;

        return new Entry($name, $element->line, $value, $children, $children !== []);
    }
}
