<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Bridge\TypoScript\Includes\IncludeTree;

/**
 * What has to be known of the texts to tell whether a kept result still fits.
 *
 * @internal
 */
final readonly class Outline
{
    /** @param list<string> $conditions as they are written */
    private function __construct(public array $conditions, public UnwatchedFolders $folders) {}

    public static function of(IncludeTree $tree): self
    {
        return new self($tree->conditions(), UnwatchedFolders::of($tree));
    }
}
