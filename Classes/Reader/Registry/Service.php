<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * A definition of the DI container.
 *
 * @internal
 */
final readonly class Service
{
    /**
     * @param string|null $class null if it is the same as the id
     * @param list<string> $aliases
     * @param array<string, list<array<string, mixed>>> $tags the attributes of each use, by the name of the tag
     * @param list<string> $arguments as text for people, like $factory and $calls
     * @param list<string> $calls
     */
    public function __construct(
        public string $id,
        public ?string $class = null,
        public array $aliases = [],
        public array $tags = [],
        public bool $public = false,
        public bool $shared = true,
        public ?string $factory = null,
        public array $arguments = [],
        public array $calls = [],
    ) {}

    /** @return list<string> its id, class and aliases */
    public function names(): array
    {
        return array_values(array_filter([$this->id, $this->class, ...$this->aliases]));
    }

    /** @param string $end a whole name or its last parts, such as a short class name, in any letter case */
    public function hasNameEndingIn(string $end): bool
    {
        foreach ($this->names() as $name) {
            if (str_ends_with(strtolower("\\$name"), strtolower("\\$end"))) {
                return true;
            }
        }

        return false;
    }

    /** Several services may share a class, but only one has an id or alias. */
    public function isFetchedAs(string $name): bool
    {
        return $name === $this->id || in_array($name, $this->aliases, true);
    }

    /**
     * @param string $tag in any letter case
     * @return list<array<string, mixed>> the attributes of each use; none if it does not have the tag
     */
    public function usesOf(string $tag): array
    {
        return array_change_key_case($this->tags)[strtolower($tag)] ?? [];
    }
}
