<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * The data structure that core has chosen for a record's FlexForm field, and parsed.
 *
 * @internal
 */
final readonly class ChosenStructure
{
    /**
     * @param array<mixed> $tree its sheets with their elements
     * @param string $name rights and TSconfig go by it
     * @param string|null $definition XML, or a reference to a file; null if a listener supplies it
     */
    public function __construct(public array $tree, public string $name, public ?string $definition) {}
}
