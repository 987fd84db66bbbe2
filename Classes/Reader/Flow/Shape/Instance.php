<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

/**
 * An object, of which Fluid reads getters and public properties.
 *
 * @internal
 */
final readonly class Instance implements Shape
{
    /** @param array<string, Shape> $known members of which more is known than their declaration tells */
    public function __construct(public string $class, public array $known = []) {}

    public function member(string $name, Facts $facts): ?Shape
    {
        $members = $facts->membersOf($this->class);

        return $this->known[$name] ?? $members->named($name) ?? ($members->isOpen ? new Unknown() : null);
    }

    public function names(Facts $facts): array
    {
        return $facts->membersOf($this->class)->names();
    }

    public function isExact(Facts $facts): bool
    {
        return $facts->membersOf($this->class)->isConcrete;
    }

    public function describe(): string
    {
        return "an object of $this->class";
    }
}
