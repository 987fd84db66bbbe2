<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

/**
 * What a prefix stands for.
 *
 * @internal
 */
final readonly class NamespaceImport
{
    /** @param string|null $phpNamespace null for a prefix that Fluid is to leave alone */
    public function __construct(public string $prefix, public ?string $phpNamespace) {}
}
