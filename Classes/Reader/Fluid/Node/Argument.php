<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * An argument of a call, or an entry of an array.
 *
 * @internal
 */
final readonly class Argument
{
    /**
     * @param int $line of its name
     * @param list<Part> $value the parts that Fluid joins
     */
    public function __construct(public string $name, public int $line, public array $value) {}

    /** Null if the value, or a part of it, is computed. */
    public function literal(): ?string
    {
        $text = '';
        foreach ($this->value as $part) {
            if (!$part instanceof Literal) {
                return null;
            }
            $text .= $part->value;
        }

        return $text;
    }
}
