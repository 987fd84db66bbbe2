<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
use DevMcp\Reader\Registry\Module;
use DevMcp\Reader\Registry\ModuleRoute;
use DevMcp\Reader\Registry\Modules;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class BackendModulesTool extends BuiltInTool
{
    public function __construct(private Modules $modules, private SiteCache $siteCache) {}

    public static function definition(): Definition
    {
        return new Definition(
            'backend_modules',
            'Backend modules with parent, path, access and extension. For one: its routes.',
            ['identifier' => Argument::text(), 'search' => Argument::text(), 'offset' => Argument::offset()],
            [
                'modules' => Field::table(
                    'In the order of the menu.',
                    ['identifier', 'title', 'parent', 'path', 'access', 'extension'],
                ),
                'module' => Field::object(
                    'The module asked for, by its identifier or an alias, with the file and line that register it.',
                ),
                'routes' => Field::table(
                    'Its routes with their targets.',
                    ['route', 'path', 'methods', 'target', 'at'],
                ),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $identifier = $arguments->text('identifier');
        $answer = $identifier === null ? ['modules' => $this->search($arguments)] : $this->describe($identifier);
        $answer['staleCache'] = $this->siteCache->warning(SiteCache::MODULES);

        return Paging::fit($answer, [$identifier === null ? 'modules' : 'routes'], $arguments);
    }

    private function search(Arguments $arguments): Table
    {
        $modules = $this->modules->all();
        $rows = [];
        foreach ($modules as $module) {
            $texts = [$module->identifier, $module->title, $module->parent, $module->path, $module->extension];
            if ($arguments->occursIn('search', ...$texts, ...$module->aliases)) {
                $rows[] = self::moduleRow($module);
            }
        }
        if ($rows === []) {
            $search = (string) $arguments->text('search');
            throw new Miss("No backend module matches \"$search\".", $search, array_keys($modules));
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private function describe(string $name): array
    {
        $modules = $this->modules->all();
        $byName = $modules;
        foreach ($modules as $module) {
            $byName += array_fill_keys($module->aliases, $module);
        }
        $module = $byName[Miss::unlessKey($name, $byName, 'backend module')];

        return Lean::of([
            'module' => Lean::of([
                ...self::moduleRow($module),
                'aliases' => $module->aliases,
                'at' => (string) $module->at,
                'workspaces' => $module->workspaces,
                'icon' => $module->icon,
                'position' => $module->position,
                'navigation' => $module->navigation,
                'submodules' => $module->submodules,
            ]),
            'routes' => Table::of(array_map(self::routeRow(...), $this->modules->routesOf($module->identifier))),
        ]);
    }

    /** @return array<string, mixed> */
    private static function moduleRow(Module $module): array
    {
        return [
            'identifier' => $module->identifier,
            'title' => $module->title,
            'parent' => $module->parent,
            'path' => $module->path,
            'access' => $module->access,
            'extension' => $module->extension,
        ];
    }

    /** @return array<string, mixed> */
    private static function routeRow(ModuleRoute $route): array
    {
        return [
            'route' => $route->name,
            'path' => $route->path,
            'methods' => implode(', ', $route->methods),
            'target' => $route->target,
            'at' => $route->at,
        ];
    }
}
