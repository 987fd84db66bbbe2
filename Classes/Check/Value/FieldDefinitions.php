<?php

declare(strict_types=1);

namespace DevMcp\Check\Value;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Bridge\Tca\TcaPart;
use DevMcp\Check\Problem;
use DevMcp\Check\Scope;
use DevMcp\Check\Tca\TouchedTca;
use DevMcp\Reader\FlexForm\DataStructure;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Xml\XmlElement;

/**
 * Hands each definition of a field to a judge, and finds the lines of what that objects to.
 *
 * @internal
 */
final readonly class FieldDefinitions
{
    public function __construct(private TouchedTca $tca) {}

    /**
     * @param \Closure(array<mixed>, string): iterable<?WrongValue> $judge takes a field and its table
     * @return iterable<Problem>
     */
    public function inTca(Scope $scope, \Closure $judge): iterable
    {
        foreach ($this->tca->parts($scope) as $part) {
            $table = $part->key->table;
            if ($part->key->part === TcaPart::Column) {
                yield from $this->locate($scope, $part->key, $judge($part->content, $table));
            }
            foreach (DataStructure::arraysIn($part->content['columnsOverrides'] ?? null) as $name => $override) {
                // The override is judged alone, so that a fault of the column is not repeated for each type.
                $config = (array) ($GLOBALS['TCA'][$table]['columns'][$name]['config'] ?? []);
                $inherited = array_intersect_key($config, ['type' => true, 'foreign_table' => true]);
                $override['config'] = (array) ($override['config'] ?? []) + $inherited;
                yield from $this->locate($scope, $part->key, $judge($override, $table));
            }
        }
    }

    /**
     * @param iterable<?WrongValue> $faults
     * @return iterable<Problem>
     */
    public function locate(Scope $scope, TcaKey $key, iterable $faults): iterable
    {
        foreach ($faults as $wrong) {
            $at = $wrong === null ? null : $this->tca->locate($scope, $key, $wrong->word, $wrong->option);
            if ($wrong !== null && $at !== null) {
                yield $wrong->at($at, $key->describe());
            }
        }
    }

    /**
     * @param \Closure(array<mixed>): iterable<?WrongValue> $judge takes a field
     * @return iterable<Problem>
     */
    public static function inFlexForm(Source $source, \Closure $judge): iterable
    {
        foreach ($source->nodes(XmlElement::class) as $field) {
            $isField = in_array('el', $field->path, true) && !in_array('config', $field->path, true);
            if (!$isField || $field->child('config') === null) {
                continue;
            }
            foreach ($judge((array) self::valueOf($field)) as $wrong) {
                if ($wrong !== null) {
                    $option = self::find($field, $wrong->option) ?? $field;
                    $line = (self::find($option, $wrong->word) ?? $option)->line;
                    yield $wrong->at($source->at($line), 'the field ' . self::keyOf($field));
                }
            }
        }
    }

    /** @return array<mixed>|string */
    private static function valueOf(XmlElement $element): array|string
    {
        if ($element->children === []) {
            return trim($element->text);
        }
        $values = [];
        foreach ($element->children as $child) {
            $values[self::keyOf($child)] = self::valueOf($child);
        }

        return $values;
    }

    private static function keyOf(XmlElement $element): string
    {
        return $element->attributes['index'] ?? $element->name;
    }

    private static function find(XmlElement $parent, string $key): ?XmlElement
    {
        foreach ($parent->children as $child) {
            $found = self::keyOf($child) === $key ? $child : self::find($child, $key);
            if ($found !== null) {
                return $found;
            }
        }

        return null;
    }
}
