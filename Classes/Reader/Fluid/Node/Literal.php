<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * Text that Fluid takes as it stands, or a number.
 *
 * @internal
 */
final readonly class Literal implements Part
{
    public function __construct(public string $value, public int $line, public Setting $setting) {}

    /** The line of a byte of the value. */
    public function lineAt(int $offset): int
    {
        return $this->line + substr_count($this->value, "\n", 0, $offset);
    }
}
