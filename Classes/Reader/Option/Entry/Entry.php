<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Entry;

/**
 * A key of a configuration with all that stands below it, in whichever format it was written.
 *
 * @internal
 */
final readonly class Entry
{
    /**
     * @param string|null $name null if it is computed
     * @param string|null $value null unless it is a plain one
     * @param list<self> $children
     * @param bool $isWhole false if it may get further keys from elsewhere
     */
    public function __construct(
        public ?string $name,
        public ?int $line = null,
        public ?string $value = null,
        public array $children = [],
        public bool $isWhole = false,
    ) {}

    /** A value that PHP has built, which has no lines. */
    public static function ofValue(string $name, mixed $value): self
    {
        if (!is_array($value)) {
            return new self($name, value: is_scalar($value) ? (string) $value : null);
        }
        $children = [];
        foreach ($value as $key => $child) {
            $children[] = self::ofValue((string) $key, $child);
        }

        return new self($name, children: $children, isWhole: true);
    }

    /** Of several with that name the last, which is the one that counts. */
    public function child(string $name): ?self
    {
        foreach (array_reverse($this->children) as $child) {
            if ($child->name === $name) {
                return $child;
            }
        }

        return null;
    }

    public function valueOf(string $name): ?string
    {
        return $this->child($name)?->value;
    }

    /**
     * @param string ...$path with `*` for any key
     * @return list<self>
     */
    public function allAt(string ...$path): array
    {
        $name = array_shift($path);
        if ($name === null) {
            return [$this];
        }
        $found = [];
        foreach ($this->children as $child) {
            if ($name === '*' || $child->name === $name) {
                array_push($found, ...$child->allAt(...$path));
            }
        }

        return $found;
    }
}
