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
use DevMcp\Reader\Content\ContentBlocks;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ContentBlocksTool extends BuiltInTool
{
    public function __construct(private ContentBlocks $blocks, private SiteCache $siteCache) {}

    public static function isOffered(Installation $installation): bool
    {
        $project = $installation->project;
        return is_dir($project->vendor === null ? "$project->config/ext/content_blocks" : "$project->vendor/friendsoftypo3/content-blocks");
    }

    public static function definition(): Definition
    {
        return new Definition(
            'content_blocks',
            'The Content Blocks. For one: its YAML fields with their real tables and columns.',
            ['name' => Argument::text('vendor/name'), 'typeName' => Argument::text(), 'table' => Argument::text(), 'offset' => Argument::offset()],
            [
                'blocks' => Field::table('The blocks that match, unless that is exactly one.'),
                'name' => Field::text("The block's name."),
                'table' => Field::text('Its table.'),
                'typeName' => Field::text('Its record type.'),
                'extension' => Field::text('The extension that holds it.'),
                'folder' => Field::text('Where its config.yaml and templates lie.'),
                'fields' => Field::table('Each YAML identifier with its type, table and column. Those of a collection follow it, as collection.field.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $blocks = $this->blocks->all();
        foreach (['table' => 'table of a Content Block', 'typeName' => 'Content Block type', 'name' => 'Content Block'] as $key => $what) {
            if (($wanted = $arguments->text($key)) !== null) {
                $wanted = Miss::unlessKey($wanted, array_column($blocks, null, $key), $what);
                $blocks = array_filter($blocks, static fn(array $block): bool => $block[$key] === $wanted);
            }
        }
        $answer = count($blocks) === 1 && ($arguments->text('name') ?? $arguments->text('typeName') ?? $arguments->text('table')) !== null
            ? $this->blocks->describe((string) key($blocks))
            : ['blocks' => Table::of($blocks)];
        return Paging::fit($answer + ['staleCache' => $this->siteCache->warning(SiteCache::CONTENT_BLOCKS, SiteCache::TCA)], ['blocks', 'fields'], $arguments);
    }
}
