<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Reader\Flow\Shape\Shape;

/**
 * What Fluid can read of an object.
 *
 * @internal
 */
final readonly class ClassMembers
{
    /**
     * @param array<string, Shape> $byName
     * @param array<string, string> $getters their names by lower case, since PHP ignores the case of a method
     * @param bool $isOpen whether it may answer to any name, as an ArrayAccess does
     * @param bool $isConcrete false for an interface or an abstract class
     */
    public function __construct(
        private array $byName,
        private array $getters,
        public bool $isOpen,
        public bool $isConcrete,
    ) {}

    public function named(string $name): ?Shape
    {
        return $this->byName[$this->getters[strtolower($name)] ?? $name] ?? null;
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_map(strval(...), array_keys($this->byName));
    }
}
