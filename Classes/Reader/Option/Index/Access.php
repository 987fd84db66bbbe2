<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Index;

/**
 * One key that a piece of PHP reads from an array.
 *
 * @internal
 */
final readonly class Access
{
    /** Stands in a chain for a key that is computed. */
    public const ANY = '*';

    /**
     * @param string $key as written, with the dot that TypoScript gives to the properties of a name
     * @param list<string> $chain the keys before it, also those that led to a local variable
     * @param string $root where the chain starts: `conf` for `$conf`, `data` for `$this->data`, `getTSConfig` for a
     *                     call, and nothing for any other expression
     * @param string $function the method or function that it stands in, if any
     */
    public function __construct(
        public string $key,
        public array $chain,
        public string $root,
        public string $function,
        public int $line,
    ) {}

    /** The key without TypoScript's dot. */
    public function word(): string
    {
        return rtrim($this->key, '.');
    }

    /** The key before it, or else the name of the array. */
    public function parent(): string
    {
        return $this->chain === [] ? $this->root : $this->chain[count($this->chain) - 1];
    }

    /** The parent, and for a computed one also what stands before it, as in `columns/*`. */
    public function holder(): string
    {
        if ($this->parent() !== self::ANY) {
            return $this->parent();
        }

        return ($this->chain[count($this->chain) - 2] ?? $this->root) . '/' . self::ANY;
    }
}
