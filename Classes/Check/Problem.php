<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Context\Location;

/**
 * What a rule reports. With the rule's code and level it becomes a Finding.
 *
 * @internal
 */
final readonly class Problem
{
    /**
     * @param Location|null $at null for the project as a whole
     * @param string $message what is wrong, and what follows from it
     * @param string $fix what to do about it
     */
    public function __construct(
        public ?Location $at,
        public string $message,
        public string $fix,
        public bool $isSoftened = false,
        public ?Group $group = null,
    ) {}

    /** Makes a warning of it where it may be meant, or does no harm. */
    public function asWarningIf(bool $condition): self
    {
        return new self($this->at, $this->message, $this->fix, $this->isSoftened || $condition, $this->group);
    }

    /** For a problem that `checks` selects by another group than its rule's. */
    public function inGroup(Group $group): self
    {
        return new self($this->at, $this->message, $this->fix, $this->isSoftened, $group);
    }
}
