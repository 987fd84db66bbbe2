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
     * @param string|null $absentPackage see aboutAbsent()
     * @param string|null $onceFor of the problems in one source that share this, only the first that is not silenced
     *     is reported
     */
    public function __construct(
        public ?Location $at,
        public string $message,
        public string $fix,
        public bool $isSoftened = false,
        public ?Group $group = null,
        public ?string $absentPackage = null,
        public ?string $onceFor = null,
    ) {}

    /** Makes a warning of it where it may be meant, or does no harm. */
    public function asWarningIf(bool $condition): self
    {
        return $this->with(['isSoftened' => $this->isSoftened || $condition]);
    }

    /** For a problem that `checks` selects by another group than its rule's. */
    public function inGroup(Group $group): self
    {
        return $this->with(['group' => $group]);
    }

    /**
     * Makes a warning of it. Of all warnings about one package that is not installed, only the first is shown.
     *
     * @param string $package an extension's key or name; underscores and letter case do not count
     */
    public function aboutAbsent(string $package): self
    {
        $name = strtolower(str_replace(['_', '-'], '', $package));

        return $this->with(['isSoftened' => true, 'absentPackage' => $name]);
    }

    /** @param array<string, mixed> $changes */
    private function with(array $changes): self
    {
        return new self(...[...get_object_vars($this), ...$changes]);
    }
}
