<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Answer\Tree;
use DevMcp\Context\Memo;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Sources;
use DevMcp\Reader\Tca\Labels;
use DevMcp\Reader\Xml\XmlElement;

/**
 * Describes the sheets of a data structure, with the text of each label and the line of each field.
 *
 * @internal
 */
final readonly class FlexSheets
{
    public function __construct(private Labels $labels, private Sources $sources, private Memo $memo) {}

    /** @return list<FlexSheet> */
    public function of(DataStructure $structure): array
    {
        $file = $structure->file?->file();
        $xml = $file === null ? '' : $this->sources->file($file)->text();

        return $this->memo->get(
            [self::class, Tree::plain($structure->tree), $xml],
            fn(): array => $this->read($structure, $xml),
        );
    }

    /** @return list<FlexSheet> */
    private function read(DataStructure $structure, string $xml): array
    {
        $root = null;
        if ($structure->file !== null) {
            $root = $this->sources->text($structure->file, Language::Xml, $xml)->nodes(XmlElement::class)[0] ?? null;
        }
        $sheets = [];
        foreach ($structure->fields as $sheet => $definitions) {
            // A file with one sheet need not name it.
            $element = $root?->child('sheets', (string) $sheet, 'ROOT') ?? $root?->child('ROOT');
            $fields = [];
            foreach ($definitions as $name => $definition) {
                $fields[] = $this->field((string) $name, $definition, self::lineOf((string) $name, $element));
            }
            $title = $this->labels->text($structure->tree['sheets'][$sheet]['ROOT']['sheetTitle'] ?? null);
            $sheets[] = new FlexSheet((string) $sheet, $title, $fields);
        }

        return $sheets;
    }

    /** @param array<mixed> $definition */
    private function field(string $name, array $definition, ?int $line): FlexField
    {
        $definition = Tree::plain($definition);
        $config = is_array($definition['config'] ?? null) ? $definition['config'] : [];
        $items = [];
        foreach (DataStructure::arraysIn($config['items'] ?? null) as $item) {
            $items[] = [$item['value'] ?? '', $this->labels->text($item['label'] ?? null)];
        }

        return new FlexField(
            name: $name,
            isSection: isset($definition['section']),
            label: $this->labels->text($definition['label'] ?? $definition['title'] ?? null),
            config: $config,
            items: $items,
            condition: $definition['displayCond'] ?? null,
            line: $line,
        );
    }

    private static function lineOf(string $field, ?XmlElement $sheet): ?int
    {
        $element = $sheet;
        foreach (explode('/', $field) as $name) {
            $element = $element?->child('el', $name);
        }

        return $element?->line;
    }
}
