<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Source\File;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Backend modules that name a parent, neighbour or action which does not exist.
 *
 * @internal
 */
final readonly class ModuleReferences implements Check
{
    public function __construct(private ContainerInterface $container, private Places $places) {}

    public function name(): string
    {
        return 'modules';
    }

    public function run(Scope $scope): iterable
    {
        $files = array_filter($scope->files('php'), static fn(File $file): bool => str_ends_with($file->path, '/Configuration/Backend/Modules.php'));
        if ($files === []) {
            return;
        }
        $modules = (array) $this->container->get('backend.modules');
        $known = [...array_keys($modules), ...array_merge(...array_column($modules, 'aliases'))];
        foreach ($this->places->ofKeys('Configuration/Backend/Modules.php') as $identifier => $places) {
            $module = $scope->covers($at = end($places) ?: null) ? $modules[$identifier] ?? [] : [];
            if (($module['parent'] ?? '') !== '' && !in_array($module['parent'], $known, true)) {
                yield Finding::error('module-parent', $at, "The module $identifier has the parent $module[parent], which does not exist, so TYPO3 drops it.", Nearest::suggest($module['parent'], $known, 'backend_modules lists them.'));
            }
            foreach (array_diff(array_filter(array_intersect_key((array) ($module['position'] ?? []), ['before' => 0, 'after' => 0]), is_string(...)), ['*', ...$known]) as $neighbour) {
                yield Finding::warning('module-position', $at, "The module $identifier is placed next to $neighbour, which does not exist.", Nearest::suggest($neighbour, $known, 'backend_modules lists them.'));
            }
            foreach ($module['controllerActions'] ?? [] as $controller => $actions) {
                foreach (ClassLocator::exists($controller) ? (is_array($actions) ? $actions : GeneralUtility::trimExplode(',', $actions, true)) : [] as $action) {
                    yield from method_exists($controller, "{$action}Action") ? [] : [Finding::error('class-method', $at, "$controller has no method {$action}Action.", 'Add it, or correct the name.')];
                }
            }
            $target = $module['routes']['_default']['target'] ?? null;
            $class = is_string($target) ? explode('::', $target)[0] : '';
            if (class_exists($class) && !$this->container->has($class) && (new \ReflectionClass($class))->getConstructor()?->getNumberOfRequiredParameters() > 0) {
                yield Finding::error('module-controller', $at, "$class is no public service, so the module $identifier fails when it is opened.", 'Add #[AsController] to the class.');
            }
        }
    }
}
