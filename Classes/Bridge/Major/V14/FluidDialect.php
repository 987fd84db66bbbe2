<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major\FluidDialect as Contract;
use TYPO3Fluid\Fluid\Core\Parser\Patterns;

/**
 * @internal
 */
final class FluidDialect implements Contract
{
    public function withoutDroppedCdata(string $template): string
    {
        return $template;
    }

    public function expressionsInCdata(): string
    {
        return Patterns::$SPLIT_PATTERN_SHORTHANDSYNTAX_IN_CDATA;
    }

    public function takesPhpNamespaceInXmlns(): bool
    {
        return false;
    }

    public function handsNamespacesToPartials(): bool
    {
        return false;
    }
}
