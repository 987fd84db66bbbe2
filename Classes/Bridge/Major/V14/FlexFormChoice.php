<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major\FlexFormChoice as Choice;
use DevMcp\Bridge\Tca\ChosenStructure;
use TYPO3\CMS\Core\Configuration\FlexForm\FlexFormTools;
use TYPO3\CMS\Core\Schema\TcaSchemaFactory;

/**
 * A column has one definition, which a record type replaces in its `columnsOverrides`.
 *
 * @internal
 */
final readonly class FlexFormChoice implements Choice
{
    public function __construct(private FlexFormTools $tools, private TcaSchemaFactory $schemas) {}

    public function definitionsByType(string $table, string $field): array
    {
        $found = [];
        foreach ($GLOBALS['TCA'][$table]['types'] ?? [] as $type => $settings) {
            $definition = self::definitionOf($settings['columnsOverrides'][$field] ?? null);
            if ($definition !== null) {
                $found[$type] = $definition;
            }
        }

        return $found;
    }

    public function defaultDefinition(string $table, string $field): ?string
    {
        return self::definitionOf($GLOBALS['TCA'][$table]['columns'][$field] ?? null);
    }

    public function rowOfType(string $table, string $field, string $type): array
    {
        $typeField = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? null;
        $isRecordType = is_string($typeField) && isset($GLOBALS['TCA'][$table]['types'][$type]);

        return $isRecordType ? [$typeField => $type] : [];
    }

    public function choose(string $table, string $field, array $column, array $row): ChosenStructure
    {
        $schema = $this->schemas->get($table);
        $identifier = $this->tools->getDataStructureIdentifier($column, $table, $field, $row, $schema);
        $tree = @$this->tools->parseDataStructureByIdentifier($identifier, $schema);
        $key = json_decode($identifier, true)['dataStructureKey'] ?? null;
        $definition = match ($key) {
            null => null,
            'default' => $this->defaultDefinition($table, $field),
            default => self::definitionOf($column),
        };

        return new ChosenStructure($tree, (string) ($key ?? 'default'), $definition);
    }

    private static function definitionOf(mixed $column): ?string
    {
        $definition = $column['config']['ds'] ?? null;

        return is_string($definition) ? $definition : null;
    }
}
