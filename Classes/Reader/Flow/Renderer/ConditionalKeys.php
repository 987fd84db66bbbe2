<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Reader\TypoScript\Compiled;

/**
 * What an object's TypoScript would also have if a condition held that does not hold here.
 *
 * @internal
 */
final readonly class ConditionalKeys
{
    /** @param list<string> $paths below the object; an empty one if a condition replaces all of it */
    private function __construct(private array $paths) {}

    /** @param list<string> $objects the path of the object, and those that it inherits from */
    public static function below(array $objects, Compiled $setup): self
    {
        $paths = [];
        foreach ($setup->branches() as $branch) {
            foreach ($branch->paths as $named => $affectsAllBelow) {
                foreach ($objects as $object) {
                    $isBelow = str_starts_with("$named.", "$object.");
                    if ($isBelow && ($affectsAllBelow || $setup->root->at((string) $named) === null)) {
                        $paths[] = substr((string) $named, strlen($object) + 1);
                    }
                }
            }
        }

        return new self($paths);
    }

    public function touch(string ...$keys): bool
    {
        foreach ($this->paths as $path) {
            if ($path === '' || in_array(explode('.', $path)[0], $keys, true)) {
                return true;
            }
        }

        return false;
    }

    /** @return list<string> the rest of the paths that begin with this key */
    public function under(string $key): array
    {
        return array_values(preg_filter('/^' . preg_quote($key, '/') . '\./', '', $this->paths));
    }
}
