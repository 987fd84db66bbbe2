<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Thing;
use DevMcp\Runtime\Native\Core;

/**
 * The examples of EXT:styleguide, if that is installed. Each is in the groups of the components that it uses.
 *
 * @implements Catalog<MarkupExample>
 *
 * @internal
 */
final readonly class ExampleCatalog implements Catalog
{
    private const EXAMPLE = '#<sg:example\b[^>]*>\R*(.*?)\s*</sg:example>#s';
    private const MOST_BYTES = 1500;

    public function __construct(private Folders $folders, private Installation $installation) {}

    public function itemClass(): string
    {
        return MarkupExample::class;
    }

    public function things(): iterable
    {
        $folder = $this->folders->all()['styleguide'] ?? null;
        if ($folder === null) {
            return;
        }
        foreach (Files::below("$folder/Resources/Private/Templates", '/\.html$/') as $path) {
            yield from $this->examplesIn($path);
        }
    }

    /** @return iterable<Thing<MarkupExample>> */
    private function examplesIn(string $path): iterable
    {
        $template = (string) file_get_contents($path);
        $title = explode('.', basename($path))[0];
        preg_match_all(self::EXAMPLE, $template, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
        foreach ($matches as $match) {
            $markup = self::outdent($match[1][0]);
            $line = substr_count($template, "\n", 0, $match[0][1]) + 1;
            $shown = Core::shorten($markup, self::MOST_BYTES);
            $components = self::componentsIn($markup);
            $example = new MarkupExample($shown, $this->installation->relative($path), $line);

            yield new Thing($example, [], $title, implode(' ', $components), $components);
        }
    }

    private static function outdent(string $markup): string
    {
        $indent = strspn($markup, ' ');

        return (string) preg_replace("/^ {0,$indent}/m", '', $markup);
    }

    /** @return list<string> */
    private static function componentsIn(string $markup): array
    {
        preg_match_all('/\bclass="([^"]*)"|<(\w+-[\w-]+)/', $markup, $used);

        return preg_split('/\s+/', implode(' ', [...$used[1], ...$used[2]]), flags: PREG_SPLIT_NO_EMPTY) ?: [];
    }
}
