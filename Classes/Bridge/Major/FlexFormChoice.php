<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

use DevMcp\Bridge\Tca\ChosenStructure;

/**
 * How core chooses the data structure of a FlexForm field: TYPO3 13 by pointer fields, 14 by the record type.
 * A definition is XML, or a reference to a file.
 *
 * @internal
 */
interface FlexFormChoice
{
    /** @return array<string> the definitions of the types and plugins that have their own, by type */
    public function definitionsByType(string $table, string $field): array;

    /** The definition for all other records. */
    public function defaultDefinition(string $table, string $field): ?string;

    /**
     * The least that a record of this type needs for core to choose.
     *
     * @return array<string, string>
     */
    public function rowOfType(string $table, string $field, string $type): array;

    /**
     * @param array<string, mixed> $column with the overrides of the record's type
     * @param array<mixed> $row
     * @throws \Throwable whatever core or a listener throws
     */
    public function choose(string $table, string $field, array $column, array $row): ChosenStructure;
}
