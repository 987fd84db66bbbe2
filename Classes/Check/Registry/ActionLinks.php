<?php

declare(strict_types=1);

namespace DevMcp\Check\Registry;

use DevMcp\Check\Reference\PackageSearch;
use DevMcp\Check\Scope;
use DevMcp\Reader\Code\ClassNames;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Source;

/**
 * The links and forms in templates that lead to an Extbase action.
 *
 * @internal
 */
final readonly class ActionLinks
{
    public function __construct(private PackageSearch $search) {}

    /** @param string $file any file of the controller's package */
    public function leadTo(string $class, string $action, string $file, Scope $scope): bool
    {
        $controller = (string) preg_replace('/Controller$/D', '', ClassNames::short($class));
        $test = static fn(Source $source): bool => self::areIn($source, $controller, $action);

        return $this->search->finds($scope, $file, $action, [self::class, $controller, $action], $test);
    }

    private static function areIn(Source $source, string $controller, string $action): bool
    {
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            // A link that names no controller stays with the one whose template it stands in.
            $target = $call->has('controller') ? $call->literal('controller') : basename(dirname($source->path));
            if ($target === $controller && $call->literal('action') === $action) {
                return true;
            }
        }

        return false;
    }
}
