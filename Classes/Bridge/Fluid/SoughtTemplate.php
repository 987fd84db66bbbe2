<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use TYPO3Fluid\Fluid\View\TemplatePaths;

/**
 * Where Fluid has looked for a view's template. Not every version's exception tells, so it is read from the trace.
 *
 * @internal
 */
final class SoughtTemplate
{
    /** @return list<string> absolute paths without suffixes; none if the error is another */
    public static function pathsOf(\Throwable $error): array
    {
        $trace = $error->getTrace();
        if (($trace[0]['function'] ?? null) !== 'getTemplateSource') {
            return [];
        }
        $controller = (string) ($trace[0]['args'][0] ?? '');
        $folder = in_array($controller, ['', 'Default'], true) ? '' : strtr($controller, '\\', '/') . '/';
        $name = $folder . ucfirst((string) ($trace[0]['args'][1] ?? ''));
        foreach ($trace[1]['args'] ?? [] as $argument) {
            if ($argument instanceof TemplatePaths) {
                $below = static fn(string $root): string => rtrim($root, '/') . "/$name";

                return array_values(array_map($below, $argument->getTemplateRootPaths()));
            }
        }

        return [];
    }
}
