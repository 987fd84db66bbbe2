<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;

/**
 * What may stand in the config.yaml of a content block, by the schemas that the installed extension ships.
 *
 * @internal
 */
final class ContentBlockShapes extends ShapeSource
{
    /** By the folder below ContentBlocks. */
    private const SCHEMAS = [
        'ContentElements' => 'content-element',
        'PageTypes' => 'page-type',
        'RecordTypes' => 'record-type',
        'FileTypes' => 'file-type',
    ];

    /** @var array<string, JsonSchema|null> */
    private array $schemas = [];

    public function __construct(private readonly Extensions $extensions, private readonly Installation $installation) {}

    public function language(): string
    {
        return 'content-block';
    }

    /** Null for another folder, or if the extension is not installed. */
    public function of(string $folder, Entry $config): ?Shape
    {
        $this->schemas[$folder] ??= $this->read($folder);

        return $this->schemas[$folder]?->shapeOf('A content block', $config);
    }

    protected function top(): Shape
    {
        $below = [];
        foreach (array_keys(self::SCHEMAS) as $folder) {
            $below[$folder] = $this->of($folder, new Entry(null));
        }
        $below = array_filter($below);
        $fields = ($below['ContentElements'] ?? null)?->of(new Entry('fields'));
        $below[Shape::ANY] = static function (Entry $type) use ($fields): ?Shape {
            $field = $fields?->of(new Entry('0', children: [new Entry('type', value: $type->name)]));

            return $field?->options->isOpen === false ? $field : null;
        };

        return new Shape('', below: $below);
    }

    private function read(string $folder): ?JsonSchema
    {
        $extension = $this->extensions->folderOf('content_blocks');
        $file = $extension . 'JsonSchema/' . (self::SCHEMAS[$folder] ?? '') . '.schema.json';
        $schema = $extension !== null && is_file($file) ? json_decode((string) file_get_contents($file), true) : null;
        $holders = ['settings', 'yaml', 'getYaml', 'field'];

        return is_array($schema) ? new JsonSchema($schema, $this->installation->locate($file), $holders) : null;
    }
}
