<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Answer\Tree;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Comments;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Runtime\Native\Core;

/**
 * The fields of a data structure, flat. One inside a section is named section/container/field.
 *
 * @internal
 */
final readonly class FlexFields
{
    public function __construct(private Labels $labels, private Installation $installation, private Memo $memo) {}

    /**
     * @param array<mixed> $structure
     * @return array<string, array<string, array<mixed>>> by sheet and name
     */
    public static function of(array $structure): array
    {
        $sheets = [];
        foreach (self::arrays($structure['sheets'] ?? []) as $sheet => $definition) {
            $sheets[$sheet] = [];
            foreach (self::arrays($definition['ROOT']['el'] ?? []) as $name => $element) {
                $sheets[$sheet][$name] = $element;
                foreach (isset($element['section']) ? self::arrays($element['el'] ?? []) : [] as $container => $inner) {
                    foreach (self::arrays($inner['el'] ?? []) as $innerName => $field) {
                        $sheets[$sheet]["$name/$container/$innerName"] = $field;
                    }
                }
            }
        }
        return $sheets;
    }

    /**
     * @param array<mixed> $structure
     * @return array{sheets: Table, fields: Table}
     */
    public function describe(array $structure, ?string $file): array
    {
        $xml = $file === null ? '' : (string) @file_get_contents($this->installation->absolute($file));
        return $this->memo->get([self::class, Tree::plain($structure), $xml], function () use ($structure, $xml): array {
            $sheets = $rows = [];
            foreach (self::of($structure) as $sheet => $fields) {
                $sheets[] = ['sheet' => (string) $sheet, 'title' => $this->labels->text($structure['sheets'][$sheet]['ROOT']['sheetTitle'] ?? null)];
                foreach ($fields as $name => $field) {
                    $rows[] = ['sheet' => (string) $sheet] + $this->row((string) $name, $field) + ['line' => self::line($xml, [(string) $sheet, ...explode('/', (string) $name)])];
                }
            }
            return ['sheets' => Table::of($sheets), 'fields' => Table::of($rows)];
        });
    }

    /**
     * @return array<array<mixed>>
     */
    public static function arrays(mixed $children): array
    {
        return is_array($children) ? array_filter($children, is_array(...)) : [];
    }

    /**
     * @param array<mixed> $field
     * @return array<string, mixed>
     */
    private function row(string $name, array $field): array
    {
        $config = is_array($field['config'] ?? null) ? $field['config'] : [];
        $item = fn(array $item): string => Core::encode(Tree::plain($item['value'] ?? '')) . ' ' . $this->labels->text($item['label'] ?? null);
        $items = array_map(static fn(string $text): string => trim(strtr($text, '"', "'")), array_map($item, self::arrays($config['items'] ?? [])));
        $condition = $field['displayCond'] ?? null;
        return [
            'field' => $name,
            'type' => isset($field['section']) ? 'section' : FieldSummary::type($config),
            'label' => Core::shorten((string) $this->labels->text($field['label'] ?? $field['title'] ?? null), 120),
            'items' => Core::shorten(implode(', ', [...$items, ...isset($config['itemsProcFunc']) ? ["more from $config[itemsProcFunc]"] : []]), 3000),
            'default' => isset($config['default']) ? Secret::short($name, $config['default'], 200) : null,
            'details' => implode(', ', array_filter([FieldSummary::details($config), $condition === null ? null : 'if ' . Secret::short('condition', $condition)])),
        ];
    }

    /**
     * @param list<string> $tags from the sheet down
     */
    private static function line(string $xml, array $tags): ?int
    {
        $xml = Comments::blank($xml, 'xml');
        $offset = 0;
        foreach ($tags as $index => $tag) {
            $found = preg_match('/<' . preg_quote($tag, '/') . '[\s>]/', $xml, $match, PREG_OFFSET_CAPTURE, $offset) === 1;
            // A file with one sheet need not name it.
            if (!$found && $index > 0) {
                return null;
            }
            $offset = $match[0][1] ?? $offset;
        }
        return substr_count($xml, "\n", 0, $offset) + 1;
    }
}
