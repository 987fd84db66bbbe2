<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Reader\Flow\Shape\Settings;
use DevMcp\Runtime\Failure;

/**
 * The keys of the array that a FlexForm becomes.
 *
 * @internal
 */
final readonly class FlexFormKeys
{
    public function __construct(private DataStructures $structures) {}

    /** @return array<mixed>|null a tree; null unless the type has a structure of its own that can be read */
    public function of(CurrentRecord $record, string $field): ?array
    {
        $table = (string) $record->table;
        if ($record->type === null || !isset(DataStructures::columnsOf($table)[$field])) {
            return null;
        }
        try {
            $structure = $this->structures->of($table, $field, $this->structures->rowOf($table, $field, $record->type));
        } catch (Failure) {
            return null;
        }

        return $structure->isDefault ? null : Settings::treeOfPaths($structure->fieldNames());
    }
}
