<?php

declare(strict_types=1);

namespace DevMcp\Tool\Page;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\LeftOut;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Page\PageReader;
use DevMcp\Reader\Page\Route;
use DevMcp\Reader\Page\Routes;
use DevMcp\Reader\Site\Sites;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;
use DevMcp\Simulation\Render\ActiveConditions;
use DevMcp\Simulation\Render\Renderer;
use DevMcp\Tool\BuiltInTool;

/**
 * Not read-only, since a render may write processed images and merged assets.
 *
 * @internal
 */
final readonly class PageRenderTool extends BuiltInTool
{
    private const LISTS = ['exceptions', 'printed', 'heldBack', 'log', 'conditions', 'repeatedQueries', 'templates'];

    public function __construct(
        private Routes $routes,
        private Renderer $renderer,
        private ActiveConditions $conditions,
        private RenderFields $fields,
        private PageReader $pages,
        private Sites $sites,
        private SiteCache $siteCache,
    ) {}

    public static function definition(): Definition
    {
        return new Definition(
            'page_render',
            'Renders a page with no web server: status, exceptions (swallowed too), printed errors, templates, '
                . 'log, SQL. Writes only processed images and assets.',
            [
                'url' => Argument::text('Or a path'),
                'pageId' => Argument::pageId(),
                'language' => Argument::text('Id or code'),
                'selector' => Argument::text('CSS, of the HTML to return; html for all'),
                'full' => Argument::flag('With vendor templates, log, exceptions'),
                'offset' => Argument::offset(),
            ],
            [
                'url' => Field::text('What was rendered.'),
                'status' => Field::number('The HTTP status.'),
                'reason' => Field::text('Why the URL or page is not served.'),
                'location' => Field::text('The target of a redirect, which is not followed.'),
                'contentType' => Field::text('Unless it is HTML.'),
                'title' => Field::text("The document's title."),
                'bytes' => Field::number('The size of the body.'),
                'queries' => Field::number('How many SQL statements ran.'),
                'exceptions' => Field::table(
                    "The gravest first, each with the nearest place and the innermost template in the project's own "
                    . 'code. Those that libraries catch on purpose come only with `full`.',
                    ['class', 'message', 'at', 'template', 'swallowed'],
                ),
                'misplaced' => Field::list('Templates of the project that lie just beside where Fluid looked.'),
                'printed' => Field::table('Errors in the body.', ['problem', 'text']),
                'heldBack' => Field::list('Mail, HTTP requests and SQL that did not go out.'),
                'log' => Field::table(
                    'Log entries from notice up, PHP warnings and deprecations. Notices and deprecations that do not '
                    . "point at the project's code come only with `full`.",
                    ['level', 'message', 'at', 'times'],
                ),
                'conditions' => Field::table(
                    "The project's TypoScript conditions that hold, and what they set. If the render fails in one of "
                    . "the project's templates, those that set nothing for Fluid come only with `full`.",
                    ['condition', 'at', 'sets', 'note'],
                ),
                'repeatedQueries' => Field::table(
                    'The three most frequent statements, from 20 runs up, or with `full` from five.',
                    ['times', 'query'],
                ),
                'templates' => Field::list("The project's Fluid files used, with `full` all. Not with `selector`."),
                'leftOut' => LeftOut::field(),
                'matches' => Field::number('How many elements `selector` picks.'),
                'html' => Field::text('Those elements. The selector "html" gives the body byte for byte.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
            readOnly: false,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $this->renderer->leaveSite();
        $route = $this->route($arguments);
        // The render leaves the site's database behind, so this is asked first.
        $reason = $this->whyNotServed($route);
        $typoScript = $this->conditions->of($route);
        $page = $this->renderer->render($route->uri, $typoScript);
        $selector = $arguments->text('selector');
        $answer = Lean::of([
            'url' => Core::shorten((string) $route->uri, 1000),
            'status' => $page->status,
            'reason' => $page->status >= 400 ? $reason : null,
            ...$this->fields->of($page, $typoScript->conditions, $arguments->flag('full'), $selector === null),
            'staleCache' => $this->siteCache->warning(...SiteCache::ALL),
        ]);
        if ($selector === null) {
            return Paging::fit($answer, self::LISTS, $arguments);
        }

        return Paging::fitText($answer + self::select($page->body, $selector), 'html', $arguments, before: self::LISTS);
    }

    private function route(Arguments $arguments): Route
    {
        $url = $arguments->text('url');
        $uid = $arguments->number('pageId');
        if ($url !== null && $uid > 0) {
            throw new Failure('Give either pageId or url.');
        }
        $route = $url === null
            ? $this->routes->ofPage($uid ?: $this->sites->defaultPageId(), $arguments->text('language'))
            : $this->routes->ofUrl($url);
        if ($route->site === null) {
            throw new Miss(
                "This tool renders only this installation's sites, and routing fails at the step $route->failure",
            );
        }

        return $route;
    }

    private function whyNotServed(Route $route): ?string
    {
        if ($route->failure !== null) {
            return (string) $route->failure;
        }

        return $route->page === null ? null : $this->pages->whyNotShown($route->page->getPageId(), $route->language);
    }

    /** @return array{matches: int, html: string} */
    private static function select(string $body, string $selector): array
    {
        $elements = strtolower($selector) === 'html' ? [$body] : Core::call('html.select', [$body, $selector]);

        return ['matches' => count($elements), 'html' => Core::call('mask', implode("\n", $elements))];
    }
}
