<?php

declare(strict_types=1);

namespace DevMcp\Reader\Content;

use DevMcp\Answer\Table;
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

    /**
     * @param ContainerInterface $services holds the two above
     */
    public function __construct(private ContainerInterface $services, private Installation $installation, private Memo $memo) {}

    /**
     * @return array<string, array{name: string, table: string, typeName: string, extension: string, folder: string}>
     */
    public function all(): array
    {
        if (!$this->services->has(self::REGISTRY)) {
            throw new Failure('The extension content_blocks is not active.');
        }
        return $this->memo->get([__METHOD__], function (): array {
            $rows = [];
            foreach ($this->services->get(self::REGISTRY)->getAll() as $block) {
                $rows[(string) $block->getName()] = [
                    'name' => $block->getName(),
                    'table' => $block->getYaml()['table'],
                    'typeName' => (string) $block->getYaml()['typeName'],
                    'extension' => $block->getHostExtension(),
                    'folder' => $this->installation->relative(GeneralUtility::getFileAbsFileName($block->getExtPath())),
                ];
            }
            return $rows;
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $name): array
    {
        return $this->memo->get([__METHOD__, $name], function () use ($name): array {
            $block = $this->all()[$name];
            $type = $this->services->get(self::TABLES)->getTable($block['table'])->contentTypeDefinitionCollection->getType($block['typeName']);
            return $block + ['fields' => Table::of($this->fields($type, '', [$block['table']]))];
        });
    }

    /**
     * @param list<string> $tables those on the way here, since a collection may hold its own kind
     * @return list<array<string, mixed>>
     */
    private function fields(mixed $type, string $above, array $tables): array
    {
        $definitions = $this->services->get(self::TABLES);
        $rows = [];
        foreach ($type->getOverrideColumns() as $field) {
            $config = array_replace_recursive($GLOBALS['TCA'][$type->getTable()]['columns'][$field->uniqueIdentifier]['config'] ?? [], $field->getTca()['config'] ?? []);
            $rows[] = [
                'field' => $above . $field->identifier,
                'type' => $field->fieldType->getName(),
                'table' => $type->getTable(),
                'column' => $field->uniqueIdentifier,
                'existing' => $field->useExistingField ?: null,
                'details' => FieldSummary::details($config),
            ];
            $child = $config['foreign_table'] ?? '';
            if ($field->fieldType->getName() === 'Collection' && !in_array($child, $tables, true) && $definitions->hasTable($child) && !$definitions->getTable($child)->hasTypeField()) {
                array_push($rows, ...$this->fields($definitions->getTable($child)->getDefaultTypeDefinition(), "$above$field->identifier.", [...$tables, $child]));
            }
        }
        return $rows;
    }
}
