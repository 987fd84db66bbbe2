<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Shape;

use DevMcp\Reader\TypoScript\Node;

/**
 * A tree of configured values. It is a plain array, since it may have thousands of them.
 *
 * @internal
 */
final readonly class Settings implements Shape
{
    /**
     * @param array<mixed> $tree anything but an array stands for a value of which nothing is known
     * @param bool $isComplete whether nothing else can add to it
     */
    public function __construct(public array $tree, public bool $isComplete, public string $label = 'settings') {}

    /** @return array<mixed> */
    public static function treeOf(?Node $node): array
    {
        $tree = [];
        foreach ($node?->children() ?? [] as $key => $child) {
            $hasKnownKeys = $child->size > 0 && $child->referredPath() === null;
            $tree[$key] = $hasKnownKeys ? self::treeOf($child) : true;
        }

        return $tree;
    }

    /**
     * @param list<string> $paths with dots between their keys
     * @return array<mixed>
     */
    public static function treeOfPaths(array $paths): array
    {
        $tree = [];
        foreach ($paths as $path) {
            $branch = true;
            foreach (array_reverse(explode('.', $path)) as $key) {
                $branch = [$key => $branch];
            }
            $tree = array_replace_recursive($tree, $branch);
        }

        return $tree;
    }

    public function member(string $name, Facts $facts): ?Shape
    {
        if (!array_key_exists($name, $this->tree)) {
            return str_starts_with($name, '_') ? new Unknown() : null;
        }
        $branch = $this->tree[$name];

        return is_array($branch) ? new self($branch, $this->isComplete, $this->label) : new Unknown();
    }

    public function names(Facts $facts): array
    {
        return array_map(strval(...), array_keys($this->tree));
    }

    public function isExact(Facts $facts): bool
    {
        return $this->isComplete;
    }

    public function describe(): string
    {
        return "a tree of $this->label";
    }
}
