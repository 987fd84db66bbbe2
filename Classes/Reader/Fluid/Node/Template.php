<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

use DevMcp\Bridge\Fluid\NamespaceImport;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Source\Source;

/**
 * The root of a template's tree.
 *
 * @internal
 */
final readonly class Template
{
    /**
     * @param list<Part> $children
     * @param list<NamespaceImport> $imports the namespaces that it declares
     */
    public function __construct(public array $children, public array $imports) {}

    /** An empty one for a source that is no template. */
    public static function of(Source $source): self
    {
        return $source->nodes(self::class)[0] ?? new self([], []);
    }

    /** Such a template is for an optional extension, and may never be rendered here. */
    public function importsAbsentViewHelpers(): bool
    {
        foreach ($this->imports as $import) {
            if ($import->phpNamespace !== null && ClassLocator::folder("$import->phpNamespace\\Any") === null) {
                return true;
            }
        }

        return false;
    }
}
