<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Content\ContentBlock;
use DevMcp\Reader\Content\ContentBlocks;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ContentBlocksTool extends BuiltInTool
{
    /** The arguments that narrow the list, each with the words for a miss. */
    private const FILTERS = [
        'table' => 'table of a Content Block',
        'typeName' => 'Content Block type',
        'name' => 'Content Block',
    ];

    public function __construct(private ContentBlocks $blocks, private SiteCache $siteCache) {}

    public static function isOffered(Installation $installation): bool
    {
        $project = $installation->project;
        if ($project->vendor === null) {
            return is_dir("$project->config/ext/content_blocks");
        }

        return is_dir("$project->vendor/friendsoftypo3/content-blocks");
    }

    public static function definition(): Definition
    {
        return new Definition(
            'content_blocks',
            'The Content Blocks. For one: its YAML fields with their real tables and columns.',
            [
                'name' => Argument::text('vendor/name'),
                'typeName' => Argument::text(),
                'table' => Argument::text(),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'blocks' => Field::table(
                    'The blocks that match, unless that is exactly one.',
                    ['name', 'table', 'typeName', 'extension', 'folder'],
                ),
                'name' => Field::text("The block's name."),
                'table' => Field::text('Its table.'),
                'typeName' => Field::text('Its record type.'),
                'extension' => Field::text('The extension that holds it.'),
                'folder' => Field::text('Where its config.yaml and templates lie.'),
                'fields' => Field::table(
                    'Each YAML identifier with its type, table and column. Those of a collection follow it, as '
                    . 'collection.field.',
                    ['field', 'type', 'table', 'column', 'existing', 'details'],
                ),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $blocks = $this->blocks->all();
        $isNarrowed = false;
        foreach (self::FILTERS as $key => $what) {
            $wanted = $arguments->text($key);
            if ($wanted !== null) {
                $blocks = self::narrow($blocks, $key, $wanted, $what);
                $isNarrowed = true;
            }
        }
        if ($isNarrowed && count($blocks) === 1) {
            $answer = [...self::row($blocks[0]), 'fields' => $this->fields($blocks[0])];
        } else {
            $answer = ['blocks' => Table::of(array_map(self::row(...), $blocks))];
        }
        $answer['staleCache'] = $this->siteCache->warning(SiteCache::CONTENT_BLOCKS, SiteCache::TCA);

        return Paging::fit($answer, ['blocks', 'fields'], $arguments, unitOf: self::unitOf(...));
    }

    /**
     * A collection is one field, with all that it holds.
     *
     * @param array<string, mixed> $row
     */
    private static function unitOf(string $table, array $row): ?string
    {
        return $table === 'fields' ? explode('.', $row['field'])[0] : null;
    }

    /**
     * @param list<ContentBlock> $blocks
     * @return list<ContentBlock>
     */
    private static function narrow(array $blocks, string $key, string $wanted, string $what): array
    {
        $byValue = [];
        foreach ($blocks as $block) {
            $byValue[self::row($block)[$key]][] = $block;
        }

        return $byValue[Miss::unlessKey($wanted, $byValue, $what)];
    }

    /** @return array<string, string> */
    private static function row(ContentBlock $block): array
    {
        return [
            'name' => $block->name,
            'table' => $block->table,
            'typeName' => $block->typeName,
            'extension' => $block->extension,
            'folder' => $block->folder,
        ];
    }

    private function fields(ContentBlock $block): Table
    {
        $rows = [];
        foreach ($this->blocks->fieldsOf($block) as $field) {
            $rows[] = [
                'field' => $field->identifier,
                'type' => $field->type,
                'table' => $field->table,
                'column' => $field->column,
                'existing' => $field->usesExistingColumn ?: null,
                'details' => $field->details,
            ];
        }

        return Table::of($rows);
    }
}
