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
use DevMcp\Reader\Content\ContentType;
use DevMcp\Reader\Content\ContentTypes;
use DevMcp\Reader\Content\FlexFormSummary;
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
    private const TYPE_COLUMNS = ['type', 'label', 'group', 'extension'];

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
            "The content types and plugins with their extensions, and those that a page's TSconfig removes. "
            . 'For one type: fields, FlexForm, and the template that wins.',
            [
                'type' => Argument::text('A CType or list_type'),
                'pageId' => Argument::pageId(),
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
                    . 'set that. For an Extbase plugin also those of its actions.',
                    RenderingFields::COLUMNS,
                ),
                'flexForm' => Field::object('Its file and field names. `flexform_schema` has the rest.'),
                'fields' => Field::table('In the order of the form.', TcaPresenter::FIELD_COLUMNS),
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
            ...$name === null ? self::overview($types) : $this->describe($types[0], $pageId),
        ];

        return Paging::fit($answer, ['removed', 'types', 'plugins', 'templates', 'fields'], $arguments);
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
    private function describe(ContentType $type, int $pageId): array
    {
        $flexForm = $this->types->flexFormOf($type);

        return Lean::of([
            ...self::row($type),
            'at' => $this->types->originOf($type),
            'flexForm' => $flexForm === null ? null : self::flexForm($flexForm),
            ...$this->rendering($pageId, Node::join($type->parentPath(), $type->name)),
            'fields' => TcaPresenter::fields($this->types->fieldsOf($type)),
        ]);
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
    private function rendering(int $pageId, string $path): array
    {
        $read = function (FrontendPage $page) use ($path): array {
            $setup = $this->typoScript->section($page, 'setup');

            return RenderingFields::of($this->templates->renderingAt($setup, $path));
        };
        try {
            return $this->pages->visit($pageId, null, $read);
        } catch (Miss $miss) {
            return ['rendering' => 'None on this page. ' . $miss->getMessage()];
        }
    }
}
