<?php

declare(strict_types=1);

namespace DevMcp\Reader\Yaml;

/**
 * A key of a mapping, or an item of a sequence, whose last key is then its index.
 *
 * @internal
 */
final readonly class YamlEntry
{
    /**
     * @param list<string> $path the keys from the top of the file
     * @param int $line of the key
     * @param string|null $value as text, also for a number; null for a mapping, a sequence or an alias
     */
    public function __construct(public array $path, public int $line, public ?string $value) {}

    public function key(): string
    {
        return $this->path[count($this->path) - 1];
    }

    public function dottedPath(): string
    {
        return implode('.', $this->path);
    }

    /** @param string ...$keys the whole path, with `*` for any key */
    public function isAt(string ...$keys): bool
    {
        if (count($keys) !== count($this->path)) {
            return false;
        }
        foreach (array_values($keys) as $depth => $key) {
            if ($key !== '*' && $key !== $this->path[$depth]) {
                return false;
            }
        }

        return true;
    }
}
