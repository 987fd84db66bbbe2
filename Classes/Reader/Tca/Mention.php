<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca;

use DevMcp\Context\Location;

/**
 * A place where a TCA file holds a word, with what speaks for it being the place that is looked for.
 *
 * @internal
 */
final readonly class Mention
{
    public function __construct(
        public Location $at,
        private bool $isInsidePart,
        private bool $isUnderOption,
        private bool $isWholeValue,
    ) {}

    public function isLikelierThan(?self $other): bool
    {
        return $other === null || $this->evidence() > $other->evidence();
    }

    /** @return list<bool> the weightiest first */
    private function evidence(): array
    {
        return [$this->isInsidePart, $this->isUnderOption, $this->isWholeValue];
    }
}
