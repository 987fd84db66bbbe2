<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

/**
 * Some or all of the installed ViewHelpers.
 *
 * @internal
 */
final readonly class ViewHelperList
{
    /**
     * @param list<ViewHelperNamespace> $namespaces all, even if only some ViewHelpers are listed
     * @param array<string, IndexEntry> $byName
     */
    public function __construct(public array $namespaces, public array $byName) {}

    /** @param string $typed a prefix, a PHP namespace, or its address */
    public function inNamespace(string $typed): self
    {
        $path = (string) preg_replace('~^https?://typo3\.org/ns/~', '', $typed);
        $namespace = trim(strtr($path, '/', '\\'), '\\:');

        return $this->where(static fn(IndexEntry $each): bool
            => stripos($each->name, "$namespace:") === 0 || stripos($each->class, "$namespace\\") === 0);
    }

    /** @param string $name a ViewHelper's or a class's, in lower case. One without a prefix is `f`'s if that has it. */
    public function named(string $name): self
    {
        $byName = $this->where(static fn(IndexEntry $each): bool
            => in_array(strtolower($each->name), [$name, "f:$name"], true));
        if ($byName->byName !== []) {
            return $byName;
        }
        foreach ($this->byName as $each) {
            if (strtolower($each->class) === $name) {
                return new self($this->namespaces, [$each->name => $each]);
            }
        }

        return $this->underAnotherPrefix($name);
    }

    /** @param \Closure(IndexEntry): bool $keeps */
    public function where(\Closure $keeps): self
    {
        return new self($this->namespaces, array_filter($this->byName, $keeps));
    }

    /** A template may choose any prefix for a namespace that it declares. */
    private function underAnotherPrefix(string $name): self
    {
        if (!str_contains($name, ':')) {
            return $this->where(static fn(IndexEntry $each): bool
                => str_ends_with(strtolower($each->name), ":$name"));
        }
        [$prefix, $shortName] = explode(':', $name, 2);
        if ($this->inNamespace($prefix)->byName !== []) {
            return new self($this->namespaces, []);
        }

        return $this->where(static fn(IndexEntry $each): bool
            => $each->xmlns !== null && str_ends_with(strtolower($each->name), ":$shortName"));
    }
}
