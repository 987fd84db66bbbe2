<?php

declare(strict_types=1);

namespace DevMcp\Check\Database;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;
use DevMcp\Reader\Content\ContentBlocks;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Tca\TcaOrigins;
use DevMcp\Reader\Yaml\YamlEntry;

/**
 * Where the project asks for a table or a column.
 *
 * @internal
 */
final readonly class SchemaPlaces
{
    /** Without the flush, the command works with the cached definitions, such as those of content blocks. */
    public const UPDATE = 'Run vendor/bin/typo3 cache:flush, then vendor/bin/typo3 extension:setup';

    public function __construct(
        private TcaOrigins $origins,
        private ContentBlocks $blocks,
        private Extensions $extensions,
    ) {}

    /**
     * @param list<Declaration> $declarations
     * @return Location|null null if it is asked for outside the scope, as by an extension of others
     */
    public function locate(TcaKey $key, array $declarations, Scope $scope): ?Location
    {
        $file = $this->origins->addingFile($key);
        if ($file !== null && $scope->coversFile($file)) {
            return $this->origins->definitionOf($key);
        }
        $name = $key->name === '' ? $key->table : "$key->table.$key->name";
        foreach ($declarations as $declaration) {
            if ($declaration->name === $name) {
                return $declaration->at;
            }
        }

        return $this->inContentBlock($key, $scope);
    }

    private function inContentBlock(TcaKey $key, Scope $scope): ?Location
    {
        if ($this->extensions->folderOf('content_blocks') === null) {
            return null;
        }
        foreach ($this->blocks->all() as $block) {
            $file = rtrim($block->folder, '/') . '/config.yaml';
            if (!$scope->coversFile($file)) {
                continue;
            }
            foreach ($this->blocks->fieldsOf($block) as $field) {
                if ($field->table === $key->table && ($key->name === '' || $field->column === $key->name)) {
                    // The table of a collection is named by the field around its first one.
                    $identifiers = array_reverse(explode('.', $field->identifier));

                    return self::locateField($scope->file($file), $identifiers[$key->name === '' ? 1 : 0] ?? null);
                }
            }
        }

        return null;
    }

    /** The file, unless just one field has the identifier. */
    private static function locateField(Source $file, ?string $identifier): Location
    {
        $lines = [];
        foreach ($file->nodes(YamlEntry::class) as $entry) {
            if ($entry->key() === 'identifier' && $entry->value === $identifier) {
                $lines[] = $entry->line;
            }
        }

        return $file->at(count($lines) === 1 ? $lines[0] : null);
    }
}
