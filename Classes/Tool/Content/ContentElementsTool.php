<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Content\ContentTypes;
use DevMcp\Reader\Content\RemovedTypes;
use DevMcp\Reader\Fluid\Templates;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendPages;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\PageTsConfig;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ContentElementsTool extends BuiltInTool
{
    public function __construct(
        private ContentTypes $types,
        private Sites $sites,
        private PageTsConfig $tsConfig,
        private FrontendPages $pages,
        private FrontendTypoScript $typoScript,
        private Templates $templates,
        private SiteCache $siteCache,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'content_elements',
            "The content types and plugins with their extensions, and those that a page's TSconfig removes. For one type: fields, FlexForm, and the template that wins.",
            ['type' => Argument::text('A CType or list_type'), 'pageId' => Argument::pageId(), 'offset' => Argument::offset()],
            [
                'pageId' => Field::number('The page whose TSconfig and TypoScript count.'),
                'types' => Field::table('The CTypes.'),
                'plugins' => Field::table('On TYPO3 13: the plugins of the type `list`.'),
                'removed' => Field::table('The types that the page does not offer, with the option and its line.'),
                'type' => Field::text('The type asked for.'),
                'label' => Field::text('Its label.'),
                'group' => Field::text('Its group in the wizard.'),
                'extension' => Field::text('The extension that added it.'),
                'at' => Field::text('The file that added it.'),
                'rendering' => Field::text('Its TypoScript object with the place that set it, or why there is none.'),
                'templates' => Field::table('The template that wins and those that it shadows, each with its root path and the line that set that. For an Extbase plugin also those of its actions.'),
                'flexForm' => Field::object('Its file and field names. `flexform_schema` has the rest.'),
                'fields' => Field::table('In the order of the form.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $all = $this->types->all();
        $type = $arguments->text('type');
        $type = $type === null ? null : Miss::unlessKey($type, $all['CType'] + $all['list_type'], 'content type');
        $uid = $arguments->number('pageId') ?? $this->sites->first()?->getRootPageId() ?? 0;
        $removed = new RemovedTypes($this->tsConfig->of($uid));
        $byReason = [];
        foreach ($all as $column => $types) {
            foreach ($type === null ? array_column($types, 'type') : array_intersect(array_column($types, 'type'), [$type]) as $each) {
                $byReason[(string) $removed->reason($column, $each)][] = $each;
            }
        }
        unset($byReason['']);
        $row = static fn(string $reason, array $types): array => ['types' => Core::shorten(implode(', ', $types), 5000), 'by' => $reason];
        $answer = ['pageId' => $uid, 'staleCache' => $this->siteCache->warning(SiteCache::TCA, SiteCache::SETS)]
            + Lean::of(['removed' => Table::of(array_map($row, array_keys($byReason), $byReason))]);
        if ($type === null) {
            $answer += ['types' => Table::of($all['CType'])] + Lean::of(['plugins' => Table::of($all['list_type'])]);
        } else {
            $column = isset($all['CType'][$type]) ? 'CType' : 'list_type';
            $described = $this->types->describe($column, $type);
            $answer += array_diff_key($described, ['fields' => 0]) + $this->rendering($uid, Node::join($column === 'CType' ? 'tt_content' : 'tt_content.list.20', $type)) + $described;
        }
        return Paging::fit($answer, ['removed', 'types', 'plugins', 'templates', 'fields'], $arguments);
    }

    /**
     * @return array<string, mixed>
     */
    private function rendering(int $uid, string $path): array
    {
        try {
            return $this->pages->visit($uid, null, fn(FrontendPage $page): array => $this->templates->rendering($this->typoScript->section($page, 'setup'), $path));
        } catch (Miss $miss) {
            return ['rendering' => 'None on this page. ' . $miss->getMessage()];
        }
    }
}
