<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

use DevMcp\Bridge\Fluid\NamespaceImport;

/**
 * An `xmlns` attribute that Fluid reads, or a `{namespace}`.
 *
 * @internal
 */
final readonly class NamespaceDeclaration
{
    public function __construct(public NamespaceImport $import, public int $line) {}
}
