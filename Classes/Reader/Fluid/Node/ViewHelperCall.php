<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * One use of a ViewHelper, as a tag or inline. That the ViewHelper exists is not said.
 *
 * @internal
 */
final class ViewHelperCall implements Part
{
    /** @var \WeakReference<self>|null weak, so that a tree is freed without the help of the garbage collector */
    private ?\WeakReference $parent = null;

    /**
     * @param string $name such as f:format.crop
     * @param int $line where its tag or its name begins
     * @param array<Argument> $arguments by name
     * @param list<Part> $children what stands between its tags, or before its `->`
     */
    public function __construct(
        public readonly string $name,
        public readonly int $line,
        public readonly array $arguments,
        public readonly array $children,
        public readonly bool $isInline,
    ) {
        $this->adopt($children);
        foreach ($arguments as $argument) {
            $this->adopt($argument->value);
        }
    }

    public function prefix(): string
    {
        return explode(':', $this->name)[0];
    }

    /** The call in whose content or arguments this one stands. */
    public function parent(): ?self
    {
        return $this->parent?->get();
    }

    public function has(string $argument): bool
    {
        return isset($this->arguments[$argument]);
    }

    /** Null if the argument is missing or computed. */
    public function literal(string $argument): ?string
    {
        return ($this->arguments[$argument] ?? null)?->literal();
    }

    /** Whether more than white space stands between its tags, or something is handed to it with `->`. */
    public function hasContent(): bool
    {
        foreach ($this->children as $child) {
            if (!$child instanceof Literal || trim($child->value) !== '') {
                return true;
            }
        }

        return false;
    }

    /** @param list<Part> $parts */
    private function adopt(array $parts): void
    {
        foreach ($parts as $part) {
            if ($part instanceof self) {
                $part->parent = \WeakReference::create($this);
            } elseif ($part instanceof ArrayLiteral) {
                foreach ($part->entries as $entry) {
                    $this->adopt($entry->value);
                }
            }
        }
    }
}
