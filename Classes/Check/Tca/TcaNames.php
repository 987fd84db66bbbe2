<?php

declare(strict_types=1);

namespace DevMcp\Check\Tca;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Tca\TcaHistory;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Tca\RecordTypes;
use TYPO3\CMS\Backend\Form\NodeFactory;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Fields, palettes, tables and form elements that the TCA names but does not define.
 *
 * @internal
 */
final readonly class TcaNames implements Check
{
    public function __construct(private TcaPlaces $places, private TcaHistory $history, private SchemaReader $schema) {}

    public function name(): string
    {
        return 'tca';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($this->places->touched($scope) as [$table, $part, $name, $content]) {
            $named = match ($part) {
                'table' => $this->inControl($table, $content),
                'columns' => $this->inColumn($table, (string) $name, $content),
                default => self::inForm($table, $content),
            };
            foreach ($named as [$what, $wanted, $known]) {
                $at = in_array($wanted, array_map(strval(...), $known), true) ? null : $this->places->of($scope, $wanted, $table, $part, $name);
                $where = $part === 'table' ? $table : "$table $part.$name";
                yield from $at === null ? [] : [Finding::error('tca-undefined', $at, "$where names the $what $wanted, which is not defined.", Nearest::suggest($wanted, $known, 'Define it, or remove the name.'))];
            }
            $first = array_slice($this->history->files($table, $part, $name), -1)[0] ?? null;
            if ($part === 'table' && $content === [] && $first !== null) {
                $fix = Nearest::suggest($table, array_diff(array_keys($GLOBALS['TCA']), [$table]), 'Change a table only if its extension is installed.');
                yield Finding::error('tca-undefined', $scope->file($first)->placeOf($table), "This changes the table $table, which nothing defines.", $fix);
            } elseif ($part === 'columns' && str_contains((string) $first, '/Overrides/') && self::isInNoForm($table, (string) $name)) {
                yield Finding::warning('tca-unused', $scope->file((string) $first)->placeOf((string) $name), "$table.$name is in no form.", 'Add it to a showitem, as with addToAllTCAtypes().');
            }
        }
        foreach ($scope->files('xml') as $file) {
            foreach ($file->matches('#<renderType>\s*(\w+)\s*</renderType>#') as $at => [, $renderType]) {
                $fix = Nearest::suggest($renderType, self::elements(), 'Correct the name.');
                yield from in_array($renderType, self::elements(), true) ? [] : [Finding::error('tca-undefined', $at, "There is no renderType $renderType.", $fix)];
            }
        }
        foreach ($scope->files('php') as $file) {
            if (str_ends_with(dirname($file->path), '/Configuration/TCA') && !str_contains($file->path, '/Classes/') && preg_match('/\breturn\b/', $file->code()) !== 1) {
                yield Finding::error('tca-file', $file->name, 'A file in this folder must return the whole TCA of a table. Changes made here are lost.', 'Move it to Configuration/TCA/Overrides/.');
            }
        }
    }

    /**
     * @param array<mixed> $control
     * @return iterable<array{string, string, list<int|string>}> what is named, its name, and what there is
     */
    private function inControl(string $table, array $control): iterable
    {
        $names = array_filter([$control['label'] ?? '', $control['label_alt'] ?? '', strtok((string) ($control['type'] ?? ''), ':'), $control['typeicon_column'] ?? ''], is_string(...));
        foreach (array_diff(GeneralUtility::trimExplode(',', implode(',', $names), true), self::columns($table)) as $field) {
            yield ['field', $field, [...self::columns($table), ...$this->schema->outline()[$table]['columns'] ?? []]];
        }
    }

    /**
     * @param array<mixed> $column
     * @return iterable<array{string, string, list<int|string>}>
     */
    private function inColumn(string $table, string $name, array $column): iterable
    {
        $config = $column['config'] ?? [];
        foreach (GeneralUtility::trimExplode(',', ($config['foreign_table'] ?? '') . ',' . (($config['type'] ?? '') === 'group' ? $config['allowed'] ?? '' : ''), true) as $foreign) {
            yield ['table', $foreign, [...array_keys($GLOBALS['TCA']), '*']];
        }
        $renderType = $config['renderType'] ?? $config['type'] ?? '';
        if (is_string($renderType) && !in_array($renderType, ['passthrough', 'default', 'user'], true)) {
            yield [isset($config['renderType']) ? 'renderType' : 'type or missing renderType', $renderType, self::elements()];
        }
        preg_match_all('/FIELD:(\w+):/', (string) json_encode($column['displayCond'] ?? ''), $conditions);
        foreach (array_diff($conditions[1], self::columns($table)) as $field) {
            yield ['field', $field, [...self::columns($table), ...$this->schema->outline()[$table]['columns'] ?? []]];
        }
        foreach ($table === 'tt_content' && $name === 'CType' ? array_diff(array_column($config['items'] ?? [], 'value'), ['--div--']) : [] as $type) {
            yield ['record type', (string) $type, array_keys($GLOBALS['TCA'][$table]['types'])];
        }
    }

    /**
     * @param array<mixed> $form a type or palette
     * @return iterable<array{string, string, list<int|string>}>
     */
    private static function inForm(string $table, array $form): iterable
    {
        foreach (RecordTypes::split((string) ($form['showitem'] ?? '')) as [$item, , $palette]) {
            yield from match ($item) {
                '--div--', '--linebreak--' => [],
                '--palette--' => [['palette', (string) $palette, array_keys($GLOBALS['TCA'][$table]['palettes'] ?? [])]],
                default => [['field', $item, self::columns($table)]],
            };
        }
    }

    private static function isInNoForm(string $table, string $field): bool
    {
        $tca = $GLOBALS['TCA'][$table];
        $forms = array_column([...array_values($tca['types'] ?? []), ...array_values($tca['palettes'] ?? [])], 'showitem');

        return $forms !== [] && !in_array($tca['columns'][$field]['config']['type'] ?? '', ['passthrough', 'none'], true) && preg_grep('/\b' . preg_quote($field, '/') . '\b/', $forms) === [];
    }

    /** @return list<int|string> */
    private static function columns(string $table): array
    {
        return array_keys($GLOBALS['TCA'][$table]['columns'] ?? []);
    }

    /** @return list<int|string> */
    private static function elements(): array
    {
        return array_keys((new \ReflectionProperty(NodeFactory::class, 'nodeTypes'))->getValue(new NodeFactory()));
    }
}
