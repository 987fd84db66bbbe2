<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Context\Location;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Yaml\YamlEntry;

/**
 * A plain relative path under `imports` in a YAML file.
 *
 * @internal
 */
final readonly class YamlImport
{
    /** @param string $folder that of the importing file */
    private function __construct(public string $resource, private string $folder, public Location $at) {}

    /** @return iterable<self> without `EXT:` paths, placeholders and globs */
    public static function allIn(Source $source): iterable
    {
        foreach ($source->nodes(YamlEntry::class) as $entry) {
            $resource = (string) $entry->value;
            if ($resource !== '' && $entry->isAt('imports', '*', 'resource') && strpbrk($resource, ':%*') === false) {
                yield new self($resource, dirname($source->path), $source->at($entry->line));
            }
        }
    }

    public function exists(): bool
    {
        return file_exists("$this->folder/$this->resource") || ExtensionPaths::existingFiles([$this->resource]) !== [];
    }
}
