<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Thing;

/**
 * The guides by what they are about, without the words of their symptoms.
 *
 * @implements Catalog<Guide>
 *
 * @internal
 */
final readonly class GuideSubjects implements Catalog
{
    /** @param list<Guide> $guides */
    public function __construct(private array $guides) {}

    public function itemClass(): string
    {
        return Guide::class;
    }

    public function things(): iterable
    {
        foreach ($this->guides as $guide) {
            // In lower case a name is not split, so "form" does not find what is about a FlexForm.
            yield new Thing($guide, [$guide->title()], strtolower($guide->subject()));
        }
    }
}
