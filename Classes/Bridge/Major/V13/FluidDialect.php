<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V13;

use DevMcp\Bridge\Major\FluidDialect as Contract;
use TYPO3Fluid\Fluid\Core\Parser\TemplateProcessor\NamespaceDetectionTemplateProcessor;

/**
 * @internal
 */
final class FluidDialect implements Contract
{
    public function withoutDroppedCdata(string $template): string
    {
        // Fluid raises a deprecation for each template with CDATA.
        return @(new NamespaceDetectionTemplateProcessor())->replaceCdataSectionsByEmptyLines($template);
    }

    public function expressionsInCdata(): ?string
    {
        return null;
    }

    public function takesPhpNamespaceInXmlns(): bool
    {
        return true;
    }

    public function handsNamespacesToPartials(): bool
    {
        return true;
    }
}
