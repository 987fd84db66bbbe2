<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Context\Location;

/**
 * Where the keys of one YAML file stand. A path is the keys from the top down, joined with dots.
 *
 * @internal
 */
final readonly class YamlLines
{
    /**
     * @param array<string, int> $lines by path
     * @param array<string, string> $values the scalars, by path
     */
    public function __construct(public Location $file, private array $lines, private array $values) {}

    public function has(string $path): bool
    {
        return isset($this->lines[$path]);
    }

    /** The file without a line if it lacks the key. */
    public function ofKey(string $path): Location
    {
        return $this->file->atLine($this->lines[$path] ?? null);
    }

    /** The key, or else the nearest one above it. */
    public function near(string $path): Location
    {
        $keys = explode('.', $path);
        while ($keys !== [] && !$this->has(implode('.', $keys))) {
            array_pop($keys);
        }

        return $this->ofKey(implode('.', $keys));
    }

    /**
     * The first place with this value, or else the file without a line.
     *
     * @param string $pattern a path in which `*` stands for any keys
     */
    public function ofValue(string $pattern, string $value): Location
    {
        foreach (array_keys($this->values, $value, true) as $path) {
            if (fnmatch($pattern, (string) $path)) {
                return $this->ofKey((string) $path);
            }
        }

        return $this->file;
    }
}
