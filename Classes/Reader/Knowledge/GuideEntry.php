<?php

declare(strict_types=1);

namespace DevMcp\Reader\Knowledge;

/**
 * A step or a pitfall of a guide.
 *
 * @internal
 */
final readonly class GuideEntry
{
    /**
     * @param list<int> $majors those of TYPO3 that it holds for
     * @param array<string, string> $cells by the name of their column
     */
    public function __construct(public array $majors, public array $cells) {}

    /** @param list<int> $majors */
    public function holdsForAny(array $majors): bool
    {
        return array_intersect($this->majors, $majors) !== [];
    }
}
