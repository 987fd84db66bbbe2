<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Shape;

use DevMcp\Reader\Option\Entry\Entry;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * An entry with its shape and the levels above it.
 *
 * @internal
 */
#[Exclude]
final readonly class Level
{
    public function __construct(public Entry $entry, public Shape $shape, public ?self $above = null) {}

    /** @return list<string> the keys from the top down to one of its children, or to itself */
    public function pathTo(?Entry $child = null): array
    {
        $path = $this->above?->pathTo($this->entry) ?? [];

        return $child === null ? $path : [...$path, (string) $child->name];
    }

    /** Where a key belongs that a neighbouring level or another type has. */
    public function placeOf(string $key): ?string
    {
        if (in_array($key, $this->shape->namesakes, true)) {
            return 'Remove it: nothing reads it here, and it means something else on other levels.';
        }

        return $this->placeAbove($key) ?? $this->placeBelow($key) ?? $this->shape->otherTypes?->__invoke($key);
    }

    private function placeAbove(string $key): ?string
    {
        $level = $this->above?->shape->isCollection() ? $this->above : $this;
        if (!$level->above?->shape->options->has($key)) {
            return null;
        }
        $distance = $level === $this ? 'one level up' : 'further up';

        return "It belongs $distance, beside {$level->entry->name}.";
    }

    private function placeBelow(string $key): ?string
    {
        $names = array_intersect(array_keys($this->shape->below), $this->shape->options->names());
        $written = array_column($this->entry->children, 'name');
        $places = [];
        foreach ([...array_intersect($names, $written), ...array_diff($names, $written)] as $name) {
            $shape = $this->shape->of($this->entry->child($name) ?? new Entry($name));
            if ($shape?->options->has($key)) {
                $places[] = $name;
            }
        }

        return $places === [] ? null : 'It belongs inside ' . implode(' or ', array_slice($places, 0, 3)) . '.';
    }
}
