<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3\CMS\Fluid\View\TemplatePaths;

/**
 * Finds a template as a view does.
 *
 * @internal
 */
final class TemplateResolver
{
    /** @param array<string> $rootPaths by their keys in TypoScript, of which the highest wins */
    public static function find(array $rootPaths, string $controller, string $name, string $format): ?string
    {
        $paths = new TemplatePaths();
        $paths->setTemplateRootPaths($rootPaths);

        return $paths->resolveTemplateFileForControllerAndActionAndFormat($controller, $name, $format);
    }
}
