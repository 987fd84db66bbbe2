<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Upgrade;

/**
 * An upgrade wizard. It has no description here, because some wizards do all their work again to give one.
 *
 * @internal
 */
final readonly class Wizard
{
    /**
     * @param \Closure(): string $title
     * @param \Closure(): bool $isNecessary
     */
    public function __construct(
        public string $identifier,
        public string $class,
        private \Closure $title,
        private \Closure $isNecessary,
    ) {}

    public function title(): string
    {
        return ($this->title)();
    }

    /** This runs the wizard's own code, which may be slow, and may write. */
    public function isNecessary(): bool
    {
        return ($this->isNecessary)();
    }
}
