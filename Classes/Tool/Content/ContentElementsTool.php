<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\LeftOut;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Content\ContentType;
use DevMcp\Reader\Content\ContentTypes;
use DevMcp\Reader\Content\FlexFormSummary;
use DevMcp\Reader\Content\RemovedTypes;
use DevMcp\Reader\Content\Renderings;
use DevMcp\Reader\Content\StandardFields;
use DevMcp\Reader\Site\Absences;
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
    private const TYPE_COLUMNS = ['type', 'label', 'group', 'extension'];
    private const PAGED = ['removed', 'types', 'plugins', 'templates', 'fields'];
    private const MOST_MISPLACED = 3;

    public function __construct(
        private ContentTypes $types,
        private Sites $sites,
        private PageTsConfig $tsConfig,
        private FrontendPages $pages,
        private FrontendTypoScript $typoScript,
        private Renderings $renderings,
        private Absences $absences,
        private StandardFields $standardFields,
        private SiteCache $siteCache,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'content_elements',
            "Content types and plugins, their extensions, and which a page's TSconfig removes. For one: fields, "
                . 'FlexForm, winning template.',
            [
                'type' => Argument::text('CType or list_type'),
                'pageId' => Argument::pageId(),
                'full' => Argument::flag('With standard fields'),
                'offset' => Argument::offset(),
            ],
            [
                'pageId' => Field::number('The page whose TSconfig and TypoScript count.'),
                'types' => Field::table('The CTypes.', self::TYPE_COLUMNS),
                'plugins' => Field::table('On TYPO3 13: the plugins of the type `list`.', self::TYPE_COLUMNS),
                'removed' => Field::table(
                    'The types that the page does not offer, with the option and its line.',
                    ['types', 'by'],
                ),
                'type' => Field::text('The type asked for.'),
                'label' => Field::text('Its label.'),
                'group' => Field::text('Its group in the wizard.'),
                'extension' => Field::text('The extension that added it.'),
                'at' => Field::text('The file that added it.'),
                'rendering' => Field::text('Its TypoScript object with the place that set it, or why there is none.'),
                'templates' => Field::table(
                    'The template that wins and those that it shadows, each with its root path and the line that '
                    . 'set that. For an Extbase plugin also those of its actions. Where a library alone has a say, '
                    . 'the lines come only with `full`.',
                    RenderingFields::COLUMNS,
                ),
                'misplaced' => Field::list('Templates of the project that lie just beside where Fluid looks.'),
                'flexForm' => Field::object('Its file and field names. `flexform_schema` has the rest.'),
                'fields' => Field::table(
                    "In the order of the form. Tabs, palettes and the fields that it shares with core's type "
                    . '`header` come only with `full`.',
                    TcaPresenter::FIELD_COLUMNS,
                ),
                'leftOut' => LeftOut::field(),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $types = $this->types->all();
        $name = $arguments->text('type');
        if ($name !== null) {
            $name = Miss::unlessKey($name, array_column($types, null, 'name'), 'content type');
            $types = array_values(array_filter($types, static fn(ContentType $type): bool => $type->name === $name));
        }
        $pageId = $arguments->number('pageId') ?? $this->sites->first()?->getRootPageId() ?? 0;
        $answer = [
            'pageId' => $pageId,
            'staleCache' => $this->siteCache->warning(SiteCache::TCA, SiteCache::SETS),
            ...Lean::of(['removed' => $this->removed($types, $pageId)]),
            ...$name === null ? self::overview($types) : $this->describe($types[0], $pageId, $arguments),
        ];

        return Paging::fit($answer, self::PAGED, $arguments, unitOf: self::unitOf(...));
    }

    /** @param array<string, mixed> $row */
    private static function unitOf(string $table, array $row): ?string
    {
        return $table === 'templates' ? $row['for'] : null;
    }

    /** @param list<ContentType> $types */
    private function removed(array $types, int $pageId): Table
    {
        $removed = new RemovedTypes($this->tsConfig->of($pageId));
        $byReason = [];
        foreach ($types as $type) {
            $removal = $removed->removalOf($type);
            if ($removal !== null) {
                $byReason["$removal->option at $removal->at"][] = $type->name;
            }
        }
        $rows = [];
        foreach ($byReason as $reason => $names) {
            $rows[] = ['types' => Core::shorten(implode(', ', $names), 5000), 'by' => $reason];
        }

        return Table::of($rows);
    }

    /**
     * @param list<ContentType> $all
     * @return array<string, Table>
     */
    private static function overview(array $all): array
    {
        $types = [];
        $plugins = [];
        foreach ($all as $type) {
            if ($type->isListPlugin) {
                $plugins[] = self::row($type);
            } else {
                $types[] = self::row($type);
            }
        }

        return ['types' => Table::of($types), ...Lean::of(['plugins' => Table::of($plugins)])];
    }

    /** @return array<string, mixed> */
    private function describe(ContentType $type, int $pageId, Arguments $arguments): array
    {
        $flexForm = $this->types->flexFormOf($type);

        return Lean::of([
            ...self::row($type),
            'at' => $this->types->originOf($type),
            'flexForm' => $flexForm === null ? null : self::flexForm($flexForm),
            ...$this->rendering($pageId, $type, $arguments->flag('full')),
        ]) + $this->fields($type, $arguments);
    }

    /** @return array<string, mixed> */
    private function fields(ContentType $type, Arguments $arguments): array
    {
        $all = $this->types->fieldsOf($type);
        if ($arguments->flag('full')) {
            return ['fields' => TcaPresenter::fields($all)];
        }
        $particular = $this->standardFields->without($all, $type);

        return [
            'fields' => TcaPresenter::fields($particular, withPositions: false),
            'leftOut' => LeftOut::text(['standard field' => count($all) - count($particular)]),
        ];
    }

    /** @return array<string, string|null> */
    private static function row(ContentType $type): array
    {
        return [
            'type' => $type->name,
            'label' => $type->label,
            'group' => $type->group,
            'extension' => $type->extension,
        ];
    }

    /** @return array<string, string> */
    private static function flexForm(FlexFormSummary $flexForm): array
    {
        $file = Lean::of(['file' => (string) $flexForm->file]);
        if ($flexForm->error !== null) {
            return [...$file, 'error' => Core::shorten($flexForm->error, 600)];
        }

        return [...$file, 'fields' => Core::shorten(implode(', ', $flexForm->fields), 1500)];
    }

    /** @return array<string, mixed> */
    private function rendering(int $pageId, ContentType $type, bool $isFull): array
    {
        $read = fn(FrontendPage $page): array => $this->on($page, $type, $isFull);
        try {
            return $this->pages->visit($pageId, null, $read);
        } catch (Miss $miss) {
            return ['rendering' => 'None on this page. ' . $miss->getMessage()];
        }
    }

    /** @return array<string, mixed> */
    private function on(FrontendPage $page, ContentType $type, bool $isFull): array
    {
        $setup = $this->typoScript->section($page, 'setup');
        try {
            $rendering = $this->renderings->of($setup, $type);
        } catch (Miss $miss) {
            $path = Node::join($type->parentPath(), $type->name);

            throw $miss->because($this->absences->explain($page, 'setup', $path));
        }
        $misplaced = array_slice($this->renderings->misplacedFor($setup, $rendering), 0, self::MOST_MISPLACED);
        $withRootPlaces = $isFull || !$this->renderings->isUntouched($rendering);

        return [...RenderingFields::of($rendering, $withRootPlaces), 'misplaced' => $misplaced];
    }
}
