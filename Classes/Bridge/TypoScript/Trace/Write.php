<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Context\Location;

/**
 * One statement's effect on one path.
 *
 * @internal
 */
final readonly class Write
{
    /**
     * @param string|null $value null if the statement removed the path
     * @param Location $location of the value's text
     * @param list<string> $via the copies and modifiers that it went through
     * @param list<string> $from the paths that it was copied from
     * @param list<string> $constants the constants in it
     */
    public function __construct(
        public ?string $value,
        private Location $location,
        public array $via = [],
        public array $from = [],
        public array $constants = [],
    ) {}

    public function location(): Location
    {
        return $this->location;
    }

    /** The same value, as it arrives at the target of a copy. */
    public function copied(string $value, string $via, string $from): self
    {
        return new self($value, $this->location, [...$this->via, $via], [...$this->from, $from], $this->constants);
    }

    public function withRemark(string $remark): self
    {
        return new self($this->value, $this->location, [...$this->via, $remark], $this->from, $this->constants);
    }
}
