<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Synonyms;
use DevMcp\Reader\Search\Thing;

/**
 * The installed ViewHelpers, for a search in everyday words.
 *
 * @implements Catalog<IndexEntry>
 *
 * @internal
 */
final readonly class ViewHelperCatalog implements Catalog
{
    public function __construct(private ViewHelperIndex $index) {}

    public function itemClass(): string
    {
        return IndexEntry::class;
    }

    public function things(): iterable
    {
        $synonyms = Synonyms::of('viewHelpers');
        foreach ($this->index->all()->byName as $each) {
            $title = strtr($each->name, ':.', '  ') . ' ' . $synonyms->for(strtr($each->name, ':.', '--'));

            yield new Thing($each, [$each->name], $title, (string) $each->summary);
        }
    }
}
