<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFields;
use DevMcp\Reader\FlexForm\StoredValues;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class FlexFormSchemaTool extends BuiltInTool
{
    public function __construct(private DataStructures $structures, private FlexFields $fields, private Connections $connections, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'flexform_schema',
            "A FlexForm's sheets, sections, fields and items. With uid: the stored values, and those that no longer have a field.",
            [
                'table' => Argument::text('Default tt_content'),
                'field' => Argument::text('Default pi_flexform'),
                'type' => Argument::text('A record type or plugin'),
                'uid' => Argument::number(),
                'record' => Argument::object('Column values that choose the structure'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'table' => Field::text('The table.'),
                'field' => Field::text('The FlexForm column.'),
                'types' => Field::table('Without `type`, `uid` and `record`: the types that have a FlexForm of their own.'),
                'type' => Field::text('The type that chose the structure.'),
                'file' => Field::text('The file that defines it. Listeners may have changed it.'),
                'note' => Field::text("Set when this is only the column's default structure."),
                'orphans' => Field::table('Stored values without a field, with the nearest field. The frontend still gets them.'),
                'values' => Field::table('Stored values.'),
                'sheets' => Field::table('The sheets with their titles.'),
                'fields' => Field::table('Each with type, label, items, default, relation, display condition and line. Inside a section: section/container/field.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $table = Miss::unlessKey($arguments->text('table') ?? 'tt_content', $GLOBALS['TCA'], 'table in the TCA');
        $columns = array_filter($GLOBALS['TCA'][$table]['columns'] ?? [], static fn(mixed $column): bool => ($column['config']['type'] ?? null) === 'flex');
        $field = Miss::unlessKey($arguments->text('field') ?? (count($columns) === 1 ? (string) key($columns) : 'pi_flexform'), $columns, "FlexForm field of $table");
        $own = $this->structures->byType($table, $field);
        $type = $arguments->text('type');
        $type = $type === null ? null : Miss::unlessKey($type, $own + ($GLOBALS['TCA'][$table]['types'] ?? []), "type of $table");
        $uid = $arguments->number('uid') ?: null;
        $row = ($arguments->values['record'] ?? []) + ($type === null ? [] : $this->structures->rowOf($table, $field, $type)) + ($uid === null ? [] : $this->record($table, $uid));

        $answer = ['table' => $table, 'field' => $field, 'staleCache' => $this->siteCache->warning(SiteCache::TCA)];
        if ($row === [] && $own !== []) {
            $types = array_map(fn(int|string $each): array => ['type' => (string) $each, 'file' => $this->structures->fileOf($own[$each])], array_keys($own));
            return Paging::fit($answer + ['types' => Table::of($types)], ['types'], $arguments);
        }
        ['structure' => $structure, 'definition' => $definition, 'isDefault' => $isDefault] = $this->structures->of($table, $field, $row);
        $answer += [
            'type' => $type ?? $this->structures->typeOf($table, $row),
            'file' => $file = $this->structures->fileOf($definition),
            'note' => $isDefault && $own !== [] ? "This type has no FlexForm of its own, so this is the column's default." : null,
        ];
        if ($uid !== null) {
            $stored = StoredValues::of((string) ($row[$field] ?? ''), FlexFields::of($structure));
            $answer += Lean::of(['orphans' => $stored['orphans']]) + ['values' => $stored['values']];
        }
        return Paging::fit($answer + $this->fields->describe($structure, $file), ['orphans', 'values', 'sheets', 'fields'], $arguments);
    }

    /**
     * @return array<string, mixed>
     */
    private function record(string $table, int $uid): array
    {
        $connection = $this->connections->forTable($table);
        $row = $connection->fetchAssociative("SELECT * FROM {$connection->quoteIdentifier($table)} WHERE uid = ?", [min($uid, 2 ** 31 - 1)]);
        return $row === false || ($row[$GLOBALS['TCA'][$table]['ctrl']['delete'] ?? ''] ?? false) ? throw new Miss("There is no $table record with the uid $uid.") : $row;
    }
}
