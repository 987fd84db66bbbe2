<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Tca\FieldSummary;
use DevMcp\Runtime\Failure;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What friendsoftypo3/content-blocks has loaded. Its classes may be absent, so nothing here is typed with them.
 *
 * @internal
 */
final readonly class ContentBlocks
{
    public const REGISTRY = 'TYPO3\CMS\ContentBlocks\Registry\ContentBlockRegistry';
    public const TABLES = 'TYPO3\CMS\ContentBlocks\Definition\TableDefinitionCollection';

    /** @param ContainerInterface $services holds the two above */
    public function __construct(
        private ContainerInterface $services,
        private Installation $installation,
        private Memo $memo,
    ) {}

    /** @return list<ContentBlock> */
    public function all(): array
    {
        if (!$this->services->has(self::REGISTRY)) {
            throw new Failure('The extension content_blocks is not active.');
        }

        return $this->memo->get([__METHOD__], $this->readAll(...));
    }

    /** @return list<BlockField> those of a collection follow it */
    public function fieldsOf(ContentBlock $block): array
    {
        return $this->memo->get([__METHOD__, $block->name], function () use ($block): array {
            $types = $this->services->get(self::TABLES)->getTable($block->table)->contentTypeDefinitionCollection;

            return $this->readFields($types->getType($block->typeName), '', [$block->table]);
        });
    }

    /** @return list<ContentBlock> */
    private function readAll(): array
    {
        $blocks = [];
        foreach ($this->services->get(self::REGISTRY)->getAll() as $block) {
            $blocks[] = new ContentBlock(
                name: $block->getName(),
                table: $block->getYaml()['table'],
                typeName: (string) $block->getYaml()['typeName'],
                extension: $block->getHostExtension(),
                folder: $this->installation->relative(GeneralUtility::getFileAbsFileName($block->getExtPath())),
            );
        }

        return $blocks;
    }

    /**
     * @param list<string> $visited the tables on the way here, since a collection may hold its own kind
     * @return list<BlockField>
     */
    private function readFields(mixed $type, string $prefix, array $visited): array
    {
        $fields = [];
        foreach ($type->getOverrideColumns() as $definition) {
            $column = $GLOBALS['TCA'][$type->getTable()]['columns'][$definition->uniqueIdentifier] ?? [];
            $config = array_replace_recursive($column['config'] ?? [], $definition->getTca()['config'] ?? []);
            $field = new BlockField(
                identifier: $prefix . $definition->identifier,
                type: $definition->fieldType->getName(),
                table: $type->getTable(),
                column: $definition->uniqueIdentifier,
                usesExistingColumn: $definition->useExistingField,
                details: FieldSummary::details($config),
            );
            $fields[] = $field;
            if ($field->type === 'Collection') {
                array_push($fields, ...$this->readCollection($field, $config['foreign_table'] ?? '', $visited));
            }
        }

        return $fields;
    }

    /**
     * @param list<string> $visited
     * @return list<BlockField> none if the children have several types, and so no one list of fields
     */
    private function readCollection(BlockField $collection, string $table, array $visited): array
    {
        $tables = $this->services->get(self::TABLES);
        $isNewTable = !in_array($table, $visited, true) && $tables->hasTable($table);
        if (!$isNewTable || $tables->getTable($table)->hasTypeField()) {
            return [];
        }
        $type = $tables->getTable($table)->getDefaultTypeDefinition();

        return $this->readFields($type, "$collection->identifier.", [...$visited, $table]);
    }
}
