<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Access\Rights;
use DevMcp\Reader\FlexForm\DataStructure;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\StoredValue;

/**
 * Holds the new value of a FlexForm field against its data structure.
 *
 * @internal
 */
final readonly class FlexFormCheck
{
    private const SHAPE = 'A FlexForm value is {data: {sheet: {lDEF: {field: {vDEF: value}}}}}.';

    public function __construct(private DataStructures $structures) {}

    public function problemWith(Change $change, string $field, KnownRecords $records): ?string
    {
        $flexForm = $change->valueOf($field);
        if (!is_array($flexForm)) {
            return self::SHAPE;
        }
        $row = array_filter($change->row(), is_scalar(...));
        // The pid of a new record may be a NEW id, or name another record.
        unset($row['pid']);
        $structure = $this->structures->of($change->table, $field, $row);
        $values = StoredValue::allIn($flexForm);
        foreach ($values as $value) {
            $problem = self::mayEdit("$change->table:$field", $structure, $value)
                ? self::problemIn($structure, $value, $records)
                : 'This user may not edit the field.';
            if ($problem !== null) {
                return "$value->sheet/$value->field: $problem";
            }
        }

        // What lies anywhere else in the array has not been checked.
        return self::countValues($flexForm) > count($values) ? self::SHAPE : null;
    }

    /** @param string $column as table:field */
    private static function mayEdit(string $column, DataStructure $structure, StoredValue $value): bool
    {
        $field = $value->outermostField();
        $isExcluded = (bool) ($structure->fields[$value->sheet][$field]['exclude'] ?? false);
        if (!$isExcluded || !Rights::isRestricted()) {
            return true;
        }

        return $GLOBALS['BE_USER']->check('non_exclude_fields', "$column;$structure->name;$value->sheet;$field");
    }

    private static function problemIn(DataStructure $structure, StoredValue $value, KnownRecords $records): ?string
    {
        $definition = $structure->fieldOf($value);
        if ($definition === null) {
            $known = array_keys($structure->fields[$value->sheet] ?? []);

            return Nearest::suggest($value->field, $known, 'The FlexForm has no such field in this sheet.');
        }
        $given = $value->value;
        $text = is_array($given) ? implode(',', array_filter($given, is_scalar(...))) : (string) $given;

        return (new FieldRules((array) ($definition['config'] ?? []), $records))->problemWith($text);
    }

    /**
     * The items of a list count as one value, and a section item's action as none.
     *
     * @param array<mixed> $tree
     */
    private static function countValues(array $tree): int
    {
        $count = 0;
        foreach ($tree as $key => $child) {
            if (is_array($child)) {
                $count += self::countValues($child);
            } elseif ($key === 0 || (is_string($key) && $key !== '_ACTION')) {
                $count++;
            }
        }

        return $count;
    }
}
