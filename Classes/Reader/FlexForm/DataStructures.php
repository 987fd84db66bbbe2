<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

use DevMcp\Bridge\Major\FlexFormChoice;
use DevMcp\Context\Fault;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\RecordTypes;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Finds the data structures of FlexForm fields.
 *
 * @internal
 */
final readonly class DataStructures
{
    private const FILE_PREFIX = 'FILE:';

    public function __construct(
        private FlexFormChoice $choice,
        private RecordTypes $types,
        private Installation $installation,
    ) {}

    /** @return array<array<mixed>> the FlexForm columns of a table, by name */
    public static function columnsOf(string $table): array
    {
        $isFlexForm = static fn(mixed $column): bool => ($column['config']['type'] ?? null) === 'flex';

        return array_filter($GLOBALS['TCA'][$table]['columns'] ?? [], $isFlexForm);
    }

    /** @return array<Location|null> by the types that have a structure of their own; null for XML in the TCA */
    public function filesByType(string $table, string $field): array
    {
        return array_map($this->fileOf(...), $this->choice->definitionsByType($table, $field));
    }

    /** The file of the structure for all other records. */
    public function defaultFile(string $table, string $field): ?Location
    {
        return $this->fileOf($this->choice->defaultDefinition($table, $field));
    }

    /**
     * The least that a record of this type needs for core to choose.
     *
     * @return array<string, string>
     */
    public function rowOf(string $table, string $field, string $type): array
    {
        return $this->choice->rowOfType($table, $field, $type);
    }

    /**
     * @param array<mixed> $row
     * @throws Failure
     */
    public function of(string $table, string $field, array $row): DataStructure
    {
        $row += ['uid' => 0, 'pid' => 0, $field => ''];
        $column = $this->types->column($table, $field, $this->typeOf($table, $row));
        try {
            $chosen = $this->choice->choose($table, $field, $column, $row);
        } catch (\Throwable $error) {
            $cause = Fault::of($error)->describe();
            throw new Failure("TYPO3 cannot read this FlexForm, so the edit form fails too: $cause");
        }
        $definition = $chosen->definition;
        $isDefault = $definition !== null && $definition === $this->choice->defaultDefinition($table, $field);

        return new DataStructure($chosen->tree, $chosen->name, $this->fileOf($definition), $isDefault);
    }

    /** @param array<mixed> $row */
    public function typeOf(string $table, array $row): ?string
    {
        $type = $row[$GLOBALS['TCA'][$table]['ctrl']['type'] ?? ''] ?? null;

        return is_scalar($type) ? (string) $type : null;
    }

    private function fileOf(?string $definition): ?Location
    {
        $reference = trim((string) $definition);
        if (!str_starts_with($reference, self::FILE_PREFIX)) {
            return null;
        }
        $path = GeneralUtility::getFileAbsFileName(substr($reference, strlen(self::FILE_PREFIX)));

        return $path === '' ? Location::described($reference) : $this->installation->locate($path);
    }
}
