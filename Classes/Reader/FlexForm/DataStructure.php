<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Answer\Nearest;
use DevMcp\Context\Location;

/**
 * The sheets and fields of a FlexForm. A field inside a section is named section/container/field.
 *
 * @internal
 */
final readonly class DataStructure
{
    /** @var array<array<array<mixed>>> the TCA of each field, by sheet and name */
    public array $fields;

    /**
     * @param array<mixed> $tree as core has parsed it
     * @param string $name rights and TSconfig go by it
     * @param Location|null $file null if the XML stands in the TCA, or a listener supplies it
     * @param bool $isDefault whether it is the column's, for a type that has none of its own
     */
    public function __construct(public array $tree, public string $name, public ?Location $file, public bool $isDefault)
    {
        $this->fields = array_map(self::fieldsOfSheet(...), self::arraysIn($tree['sheets'] ?? null));
    }

    /** @return array<mixed>|null the TCA of the field that the value belongs to */
    public function fieldOf(StoredValue $value): ?array
    {
        return $this->fields[$value->sheet][$value->field] ?? null;
    }

    /** @return list<string> those of all sheets */
    public function fieldNames(): array
    {
        $names = [];
        foreach ($this->fields as $fields) {
            $names += $fields;
        }

        return array_map(strval(...), array_keys($names));
    }

    /** What may have become of the field of a value that has none. */
    public function nearestTo(StoredValue $orphan): ?string
    {
        foreach ($this->fields as $sheet => $fields) {
            if (isset($fields[$orphan->field])) {
                return "the same name in the sheet $sheet";
            }
        }

        return Nearest::one($orphan->field, $this->fieldNames());
    }

    /**
     * XML gives a string for an element without children.
     *
     * @return array<array<mixed>>
     */
    public static function arraysIn(mixed $children): array
    {
        return is_array($children) ? array_filter($children, is_array(...)) : [];
    }

    /**
     * @param array<mixed> $sheet
     * @return array<array<mixed>>
     */
    private static function fieldsOfSheet(array $sheet): array
    {
        $fields = [];
        foreach (self::arraysIn($sheet['ROOT']['el'] ?? null) as $name => $element) {
            $fields[$name] = $element;
            if (!isset($element['section'])) {
                continue;
            }
            foreach (self::arraysIn($element['el'] ?? null) as $containerName => $container) {
                foreach (self::arraysIn($container['el'] ?? null) as $innerName => $field) {
                    $fields["$name/$containerName/$innerName"] = $field;
                }
            }
        }

        return $fields;
    }
}
