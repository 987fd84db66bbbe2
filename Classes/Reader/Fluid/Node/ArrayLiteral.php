<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * An array in an argument, such as `{title: page.title, level: 2}`.
 *
 * @internal
 */
final readonly class ArrayLiteral implements Part
{
    /** @param array<Argument> $entries by key */
    public function __construct(public array $entries, public int $line) {}
}
