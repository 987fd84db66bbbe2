<?php

declare(strict_types=1);

namespace DevMcp\Tool\Site;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\TypoScript\FrontendPage;
use DevMcp\Reader\TypoScript\FrontendPages;
use DevMcp\Reader\TypoScript\FrontendTypoScript;
use DevMcp\Reader\TypoScript\View\View;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class TypoScriptTool extends BuiltInTool
{
    public function __construct(
        private FrontendPages $pages,
        private FrontendTypoScript $typoScript,
        private SiteCache $siteCache,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'typoscript',
            'The TypoScript that the frontend compiles for a page and language, with the file and line of each '
            . 'value, what it overrode, and the conditions involved.',
            [
                'pageId' => Argument::pageId(),
                'section' => Argument::choice(['setup', 'constants', 'config']),
                'path' => Argument::text('With dots, such as lib.contentElement'),
                'language' => Argument::text('An id or a code'),
                'search' => Argument::text('Part of a path or value'),
                'full' => Argument::full(),
                'offset' => Argument::offset(),
            ],
            [
                'pageId' => Field::number('The page, in the default language.'),
                'site' => Field::text("The page's site."),
                'language' => Field::number('The id of the language.'),
                'note' => Field::text('Set when a visitor would not get this page.'),
                'staleCache' => Field::staleCache(),
                ...View::fields(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        return $this->pages->visit(
            $arguments->number('pageId') ?: null,
            $arguments->text('language'),
            fn(FrontendPage $page): array => $this->describe($page, $arguments),
        );
    }

    /** @return array<string, mixed> */
    private function describe(FrontendPage $page, Arguments $arguments): array
    {
        $compiled = $this->typoScript->section($page, $arguments->text('section') ?? 'setup');

        return (new View($compiled, $arguments))->answer([
            'pageId' => $page->uid,
            'site' => $page->site->getIdentifier(),
            'language' => $page->language->getLanguageId(),
            'note' => $page->note,
            'staleCache' => $this->siteCache->warning(
                SiteCache::SETS,
                SiteCache::SITES,
                SiteCache::SETTINGS,
                SiteCache::LOCAL_CONFIGURATION,
            ),
        ]);
    }
}
