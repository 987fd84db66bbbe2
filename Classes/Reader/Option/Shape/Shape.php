<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Shape;

use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Options;

/**
 * One position of a configuration: its options, and the positions below them.
 *
 * @phpstan-type Below array<string, self|\Closure(Entry): ?self>
 *
 * @internal
 */
final readonly class Shape
{
    public const ANY = '*';

    public Options $options;

    /**
     * @param string $position in words that can begin a sentence
     * @param iterable<Option> $options
     * @param Below $below by key, with ANY for names of the user's choice and for the items of a list
     * @param list<string> $holders the keys and variables under which code reads this position. A key that any code
     *                              reads under one of them is left alone.
     * @param list<string> $required
     * @param (\Closure(string): ?string)|null $otherTypes says which other types have a key, if any do
     * @param list<string> $changelogNames what the changelog writes before a key of this position
     * @param string|null $changelogTopic a word of those entries that may name such a key by itself
     * @param list<string> $namesakes dead keys that a neighbouring level has too, but with another meaning
     */
    public function __construct(
        string $position,
        iterable $options = [],
        public array $below = [],
        public array $holders = [],
        public Tolerance $tolerance = Tolerance::Ignores,
        public array $required = [],
        public ?\Closure $otherTypes = null,
        public array $changelogNames = [],
        public ?string $changelogTopic = null,
        public array $namesakes = [],
    ) {
        $this->options = Options::of($position, $options, $tolerance === Tolerance::Open);
    }

    /**
     * A list, or a map whose keys are the user's own names.
     *
     * @param self|\Closure(Entry): ?self $item
     */
    public static function each(self|\Closure $item): self
    {
        return new self('', below: [self::ANY => $item], tolerance: Tolerance::Open);
    }

    public function isCollection(): bool
    {
        return $this->options->position === '';
    }

    public function of(Entry $child): ?self
    {
        $shape = $this->below[$child->name ?? self::ANY] ?? $this->below[self::ANY] ?? null;

        return $shape instanceof \Closure ? $shape($child) : $shape;
    }

    /** @param list<string> $path the name of an item in a collection may be left out at its end */
    public function at(array $path): ?self
    {
        $name = array_shift($path);
        if ($name === null && !$this->isCollection()) {
            return $this;
        }

        return $this->of(new Entry($name))?->at($path);
    }
}
