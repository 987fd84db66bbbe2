<?php

declare(strict_types=1);

namespace DevMcp\Tool\Page;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Reader\Page\Layout;
use DevMcp\Reader\Page\PageDescription;
use DevMcp\Reader\Page\Subpage;
use DevMcp\Runtime\Native\Core;

/**
 * Turns the description of a page into the fields of page_describe.
 *
 * @internal
 */
final class PageFields
{
    /**
     * @param list<Subpage> $subpages
     * @param int $depth how many levels of them were asked for
     * @return array<string, mixed>
     */
    public static function of(PageDescription $page, array $subpages, int $depth): array
    {
        $layout = $page->layout->identifier;

        return Lean::of([
            'pageId' => $page->uid,
            'title' => $page->title,
            'site' => $page->site,
            'language' => $page->language,
            'notShown' => $page->whyNotShown,
            'note' => $page->note,
            'rootline' => self::rootline($page),
            'urls' => self::urls($page),
            'layout' => $page->layout->exists ? $layout : "$layout (does not exist, so the default applies)",
            'columns' => self::columns($page->layout),
            'content' => self::content($page),
            'subpages' => self::subpages($subpages, $depth),
        ]);
    }

    /** @return list<string> */
    private static function rootline(PageDescription $page): array
    {
        $rootline = [];
        foreach ($page->above as $uid => $title) {
            $rootline[] = "$uid " . Core::shorten($title, 60);
        }

        return $rootline;
    }

    private static function urls(PageDescription $page): Table
    {
        $rows = [];
        foreach ($page->urls as $url) {
            $rows[] = ['language' => $url->language, 'url' => $url->url, 'notShown' => $url->whyNotShown];
        }

        return Table::of($rows);
    }

    private static function columns(Layout $layout): Table
    {
        $rows = [];
        foreach ($layout->columns as $colPos => $name) {
            $rows[] = ['colPos' => $colPos, 'name' => $name];
        }

        return Table::of($rows);
    }

    private static function content(PageDescription $page): Table
    {
        $rows = [];
        foreach ($page->content as $element) {
            $isLanguageObvious = $element->language === 0 && ($page->language ?? 0) === 0;
            $rows[] = [
                'colPos' => $element->colPos,
                'uid' => $element->uid,
                'type' => $element->type,
                'header' => Core::shorten($element->header ?? '', 80),
                'language' => $isLanguageObvious ? null : $element->language,
                'parent' => $element->parent,
                'notShown' => implode(', ', $element->whyNotShown),
            ];
        }

        return Table::of($rows);
    }

    /** @param list<Subpage> $subpages */
    private static function subpages(array $subpages, int $depth): Table
    {
        $rows = [];
        foreach ($subpages as $subpage) {
            $rows[] = [
                'uid' => $subpage->uid,
                'parent' => $depth > 1 ? $subpage->parent : null,
                'title' => Core::shorten($subpage->title, 80),
                'slug' => Core::shorten($subpage->slug, 200),
                'state' => implode(', ', $subpage->states),
            ];
        }

        return Table::of($rows);
    }
}
