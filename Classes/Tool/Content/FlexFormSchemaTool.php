<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Location;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Content\HiddenSettings;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\FlexForm\FlexFormRecords;
use DevMcp\Reader\FlexForm\FlexSheets;
use DevMcp\Reader\FlexForm\StoredValue;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class FlexFormSchemaTool extends BuiltInTool
{
    private const PAGED = ['emptyWins', 'orphans', 'values', 'sheets', 'fields'];
    private const DEFAULT_NOTE = "This type has no FlexForm of its own, so this is the column's default.";

    public function __construct(
        private DataStructures $structures,
        private FlexSheets $sheets,
        private FlexFormRecords $records,
        private HiddenSettings $hiddenSettings,
        private SiteCache $siteCache,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'flexform_schema',
            "A FlexForm's sheets, sections, fields and items. With uid: stored values, orphaned ones too.",
            [
                'table' => Argument::text('Default tt_content'),
                'field' => Argument::text('Default pi_flexform'),
                'type' => Argument::text('Record type or plugin'),
                'uid' => Argument::number(),
                'record' => Argument::object('Column values that choose it'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'table' => Field::text('The table.'),
                'field' => Field::text('The FlexForm column.'),
                'types' => Field::table(
                    'Without `type`, `uid` and `record`: the types that have a FlexForm of their own.',
                    ['type', 'file'],
                ),
                'type' => Field::text('The type that chose the structure.'),
                'file' => Field::text('The file that defines it. Listeners may have changed it.'),
                'note' => Field::text("Set when this is only the column's default structure."),
                'emptyWins' => Field::table(
                    'Empty stored values that win over a setting of the Extbase plugin, with that setting. '
                    . '`ignoreFlexFormSettingsIfEmpty` in its TypoScript makes exceptions.',
                    ['field', 'overSetting', 'at', 'via'],
                ),
                'orphans' => Field::table(
                    'Stored values without a field, with the nearest field. The frontend still gets them.',
                    ['sheet', 'field', 'value', 'nearest'],
                ),
                'values' => Field::table('Stored values.', ['sheet', 'field', 'value']),
                'sheets' => Field::table('The sheets with their titles.', ['sheet', 'title']),
                'fields' => Field::table(
                    '`details` has the relation and the display condition. A field inside a section is named '
                    . 'section/container/field.',
                    ['sheet', 'field', 'type', 'label', 'items', 'default', 'details', 'line'],
                ),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $table = Miss::unlessKey($arguments->text('table') ?? 'tt_content', $GLOBALS['TCA'], 'table in the TCA');
        $field = self::chooseField($table, $arguments->text('field'));
        $filesByType = $this->structures->filesByType($table, $field);
        $type = $arguments->text('type');
        if ($type !== null) {
            $type = Miss::unlessKey($type, $filesByType + ($GLOBALS['TCA'][$table]['types'] ?? []), "type of $table");
        }
        $uid = $arguments->number('uid') ?: null;
        $row = $this->row($table, $field, $arguments->values['record'] ?? [], $type, $uid);
        $answer = ['table' => $table, 'field' => $field, 'staleCache' => $this->siteCache->warning(SiteCache::TCA)];
        if ($row === [] && $filesByType !== []) {
            return Paging::fit([...$answer, 'types' => self::types($filesByType)], ['types'], $arguments);
        }

        $structure = $this->structures->of($table, $field, $row);
        $answer['type'] = $type ?? $this->structures->typeOf($table, $row);
        $answer['file'] = $structure->file;
        $answer['note'] = $structure->isDefault && $filesByType !== [] ? self::DEFAULT_NOTE : null;
        if ($uid !== null) {
            $stored = StoredValue::allInXml((string) ($row[$field] ?? ''));
            if ($table === 'tt_content' && $field === 'pi_flexform') {
                $answer += FlexFormPresenter::hiddenSettings($this->hiddenSettings->of($row, $stored));
            }
            $answer += FlexFormPresenter::values($stored, $structure);
        }
        $answer += FlexFormPresenter::sheets($this->sheets->of($structure));

        return Paging::fit($answer, self::PAGED, $arguments, unitOf: self::unitOf(...));
    }

    /**
     * A section is one field, with all that it holds.
     *
     * @param array<string, mixed> $row
     */
    private static function unitOf(string $table, array $row): ?string
    {
        return $table === 'fields' ? $row['sheet'] . '/' . explode('/', $row['field'])[0] : null;
    }

    private static function chooseField(string $table, ?string $wanted): string
    {
        $columns = DataStructures::columnsOf($table);
        $default = count($columns) === 1 ? (string) key($columns) : 'pi_flexform';

        return Miss::unlessKey($wanted ?? $default, $columns, "FlexForm field of $table");
    }

    /**
     * The given values win over the type, and the type over the stored record.
     *
     * @param array<mixed> $given
     * @return array<mixed>
     */
    private function row(string $table, string $field, array $given, ?string $type, ?int $uid): array
    {
        $row = $given;
        if ($type !== null) {
            $row += $this->structures->rowOf($table, $field, $type);
        }
        if ($uid !== null) {
            $row += $this->records->find($table, $uid)
                ?? throw new Miss("There is no $table record with the uid $uid.");
        }

        return $row;
    }

    /** @param array<Location|null> $filesByType */
    private static function types(array $filesByType): Table
    {
        $rows = [];
        foreach ($filesByType as $type => $file) {
            $rows[] = ['type' => (string) $type, 'file' => $file];
        }

        return Table::of($rows);
    }
}
