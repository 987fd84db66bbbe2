<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Bridge\Registry\BackendModules;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Tca\Labels;
use TYPO3\CMS\Backend\Module\ModuleInterface;

/**
 * The backend modules and their routes.
 *
 * @internal
 */
final readonly class Modules
{
    public function __construct(
        private BackendModules $modules,
        private ModuleDeclarations $declarations,
        private Labels $labels,
        private Places $places,
        private Memo $memo,
    ) {}

    /** @return array<string, Module> by identifier, in the order of the menu */
    public function all(): array
    {
        $read = fn(): array => array_map($this->module(...), $this->modules->registered());

        return $this->memo->get([__METHOD__], $read);
    }

    /** @return list<ModuleRoute> none for a main module that only groups others */
    public function routesOf(string $identifier): array
    {
        return $this->memo->get([__METHOD__, $identifier], function () use ($identifier): array {
            $module = $this->modules->registered()[$identifier];
            if (!$module->hasParentModule() && !$module->isStandalone()) {
                return [];
            }
            $routes = [];
            foreach ($module->getDefaultRouteOptions() as $name => $options) {
                $routes[] = $this->route($module, (string) $name, $options);
            }

            return $routes;
        });
    }

    private function module(ModuleInterface $module): Module
    {
        $declaration = $this->declarations->all()[$module->getIdentifier()] ?? null;

        return new Module(
            identifier: $module->getIdentifier(),
            title: $this->labels->text($module->getTitle()),
            parent: $module->getParentIdentifier(),
            path: $module->getPath(),
            access: $module->getAccess(),
            extension: $declaration?->extension,
            aliases: array_values($module->getAliases()),
            at: $declaration?->at,
            workspaces: $module->getWorkspaceAccess(),
            icon: $module->getIconIdentifier(),
            position: $module->getPosition(),
            navigation: $module->getNavigationComponent(),
            submodules: array_keys($module->getSubModules()),
        );
    }

    /** @param array<string, mixed> $options */
    private function route(ModuleInterface $module, string $name, array $options): ModuleRoute
    {
        $identifier = $module->getIdentifier();
        $path = $module->getPath();
        if ($name !== '_default') {
            $identifier .= ".$name";
            $path = rtrim($path, '/') . '/' . ltrim(($options['path'] ?? '') ?: $name, '/');
        }
        $target = self::targetOf($options);
        $parts = explode('::', $target);
        $at = $this->places->locateClass($parts[0], $parts[1] ?? null);

        return new ModuleRoute($identifier, $path, array_values((array) ($options['methods'] ?? [])), $target, $at);
    }

    /** @param array<string, mixed> $options */
    private static function targetOf(array $options): string
    {
        if (isset($options['controller'], $options['action'])) {
            return "$options[controller]::$options[action]Action";
        }

        return is_string($options['target'] ?? null) ? $options['target'] : '';
    }
}
