<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major;

/**
 * Where the syntax of Fluid 4, in TYPO3 13, differs from that of Fluid 5.
 *
 * @internal
 */
interface FluidDialect
{
    /** The template without the CDATA sections that Fluid throws away. Every line keeps its number. */
    public function withoutDroppedCdata(string $template): string;

    /** The pattern that splits a CDATA section at its expressions. Null where CDATA has no syntax of its own. */
    public function expressionsInCdata(): ?string;

    /** Whether an `xmlns` attribute may hold a PHP namespace in place of an address. */
    public function takesPhpNamespaceInXmlns(): bool;

    /** Whether a partial may use the namespaces that the template which renders it has declared. */
    public function handsNamespacesToPartials(): bool;
}
