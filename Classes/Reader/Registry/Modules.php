<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Tca\Labels;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Backend\Module\ModuleInterface;
use TYPO3\CMS\Backend\Module\ModuleRegistry;

/**
 * The backend modules, in the order of the menu.
 *
 * @internal
 */
final readonly class Modules
{
    public function __construct(private ContainerInterface $container, private Labels $labels, private Places $places, private Memo $memo) {}

    /**
     * @return array<string, array{identifier: string, title: ?string, parent: string, path: string, access: string, extension: ?string, aliases: list<string>, at: ?string}>
     */
    public function all(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $places = $this->places->ofKeys('Configuration/Backend/Modules.php');
            $configured = $this->container->get('backend.modules');
            $rows = [];
            foreach ($this->container->get(ModuleRegistry::class)->getModules() as $identifier => $module) {
                // A later extension replaces a module as a whole.
                $at = array_slice($places[$identifier] ?? [], -1)[0] ?? null;
                $rows[$identifier] = [
                    'identifier' => $module->getIdentifier(),
                    'title' => $this->labels->text($module->getTitle()),
                    'parent' => $module->getParentIdentifier(),
                    'path' => $module->getPath(),
                    'access' => $module->getAccess(),
                    'extension' => $this->places->ownerOf($configured[$identifier]['absolutePackagePath'] ?? $at),
                    'aliases' => array_values($module->getAliases()),
                    'at' => $at,
                ];
            }
            return $rows;
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $identifier): array
    {
        return $this->memo->get([__METHOD__, $identifier], function () use ($identifier): array {
            $module = $this->container->get(ModuleRegistry::class)->getModule($identifier);
            return Lean::of([
                'module' => Lean::of($this->all()[$identifier] + [
                    'workspaces' => $module->getWorkspaceAccess(),
                    'icon' => $module->getIconIdentifier(),
                    'position' => $module->getPosition(),
                    'navigation' => $module->getNavigationComponent(),
                    'submodules' => array_keys($module->getSubModules()),
                ]),
                'routes' => Table::of($module->hasParentModule() || $module->isStandalone() ? $this->routes($module) : []),
            ]);
        });
    }

    /**
     * @return list<array<string, mixed>>
     */
    private function routes(ModuleInterface $module): array
    {
        $rows = [];
        foreach ($module->getDefaultRouteOptions() as $name => $options) {
            $action = isset($options['controller'], $options['action']) ? "$options[controller]::$options[action]Action" : null;
            $target = $action ?? (is_string($options['target'] ?? null) ? $options['target'] : '');
            $rows[] = [
                'route' => $module->getIdentifier() . ($name === '_default' ? '' : ".$name"),
                'path' => $name === '_default' ? $module->getPath() : rtrim($module->getPath(), '/') . '/' . ltrim(($options['path'] ?? '') ?: $name, '/'),
                'methods' => implode(', ', (array) ($options['methods'] ?? [])),
                'target' => $target,
                'at' => $this->places->ofClass(...array_slice(explode('::', $target), 0, 2)),
            ];
        }
        return $rows;
    }
}
