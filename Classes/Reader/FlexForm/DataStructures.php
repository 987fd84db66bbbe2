<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Context\Fault;
use DevMcp\Context\Installation;
use DevMcp\Reader\Tca\RecordTypes;
use DevMcp\Runtime\Failure;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Configuration\FlexForm\FlexFormTools;
use TYPO3\CMS\Core\Schema\TcaSchemaFactory;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds the data structure of a FlexForm field. TYPO3 13 chooses it by pointer fields, 14 by the record type.
 *
 * @internal
 */
final readonly class DataStructures
{
    public function __construct(private FlexFormTools $tools, private RecordTypes $types, private Installation $installation, private ContainerInterface $container) {}

    /**
     * @return array<string, string> the definitions of the types that have their own: XML, or a reference to a file
     */
    public function byType(string $table, string $field): array
    {
        $found = [];
        $definitions = $GLOBALS['TCA'][$table]['columns'][$field]['config']['ds'] ?? null;
        foreach (is_array($definitions) ? array_diff_key($definitions, ['default' => 0]) : [] as $key => $definition) {
            [$first, $second] = explode(',', (string) $key) + [1 => '*'];
            $found[$first === '*' ? $second : $first] = $definition;
        }
        foreach (is_array($definitions) ? [] : $GLOBALS['TCA'][$table]['types'] ?? [] as $type => $configuration) {
            $found[$type] = $configuration['columnsOverrides'][$field]['config']['ds'] ?? null;
        }
        return array_filter($found, is_string(...));
    }

    /**
     * The least that a record of this type needs for core to choose.
     *
     * @return array<string, string>
     */
    public function rowOf(string $table, string $field, string $type): array
    {
        $typeField = $GLOBALS['TCA'][$table]['ctrl']['type'] ?? null;
        $pointers = $this->pointers($table, $field);
        if (isset($GLOBALS['TCA'][$table]['types'][$type]) && $typeField !== null && ($pointers === [] || in_array($typeField, $pointers, true))) {
            return [$typeField => $type];
        }
        return $pointers === [] ? [] : [$pointers[0] => $type] + ($table === 'tt_content' ? ['CType' => 'list'] : []);
    }

    /**
     * @param array<string, mixed> $row
     * @return array{structure: array<mixed>, definition: ?string, isDefault: bool, name: string} the definition is null if a listener supplies it; rights and TSconfig go by the name
     */
    public function of(string $table, string $field, array $row): array
    {
        $row += ['uid' => 0, 'pid' => 0] + array_fill_keys([$field, ...$this->pointers($table, $field)], '');
        $column = $this->types->column($table, $field, $this->typeOf($table, $row));
        $base = $GLOBALS['TCA'][$table]['columns'][$field]['config']['ds'] ?? null;
        // TYPO3 13 ignores this argument.
        $schema = is_array($base) ? [] : [$this->container->get(TcaSchemaFactory::class)->get($table)];
        try {
            $identifier = $this->tools->getDataStructureIdentifier($column, $table, $field, $row, ...$schema);
            $structure = @$this->tools->parseDataStructureByIdentifier($identifier, ...$schema);
        } catch (\Throwable $error) {
            throw new Failure('TYPO3 cannot read this FlexForm, so the edit form fails too: ' . Fault::of($error)->describe());
        }
        $key = json_decode($identifier, true)['dataStructureKey'] ?? null;
        $definition = $key === null ? null : (is_array($base) ? $base[$key] ?? null : ($key === 'default' ? $base : $column['config']['ds'] ?? null));
        [$first, $second] = explode(',', $key ?? 'default') + [1 => '*'];
        return ['structure' => $structure, 'name' => in_array($second, ['*', 'list'], true) ? $first : $second, 'definition' => $definition, 'isDefault' => $definition !== null && $definition === (is_array($base) ? $base['default'] ?? null : $base)];
    }

    /**
     * @param array<string, mixed> $row
     */
    public function typeOf(string $table, array $row): ?string
    {
        $type = $row[$GLOBALS['TCA'][$table]['ctrl']['type'] ?? ''] ?? null;
        return is_scalar($type) ? (string) $type : null;
    }

    public function fileOf(?string $definition): ?string
    {
        $reference = trim((string) $definition);
        return str_starts_with($reference, 'FILE:') ? $this->installation->relative(GeneralUtility::getFileAbsFileName(substr($reference, 5)) ?: $reference) : null;
    }

    /**
     * @return list<string>
     */
    private function pointers(string $table, string $field): array
    {
        $config = $GLOBALS['TCA'][$table]['columns'][$field]['config'];
        return is_array($config['ds'] ?? null) ? GeneralUtility::trimExplode(',', $config['ds_pointerField'] ?? '', true) : [];
    }
}
