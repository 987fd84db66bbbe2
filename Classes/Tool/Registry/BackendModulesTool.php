<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Cache\SiteCache;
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
            'The backend modules with parent, path, access and extension. For one module: its routes too.',
            ['identifier' => Argument::text(), 'search' => Argument::text(), 'offset' => Argument::offset()],
            [
                'modules' => Field::table('In the order of the menu.'),
                'module' => Field::object('The module asked for, by its identifier or an alias, with the file and line that register it.'),
                'routes' => Field::table('Its routes with their targets.'),
                'staleCache' => Field::staleCache(),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $all = $this->modules->all();
        $answer = ['staleCache' => $this->siteCache->warning(SiteCache::MODULES)];
        if (($identifier = $arguments->text('identifier')) !== null) {
            $names = array_column($all, 'identifier', 'identifier');
            foreach ($all as $module) {
                $names += array_fill_keys($module['aliases'], $module['identifier']);
            }
            return Paging::fit($this->modules->describe($names[Miss::unlessKey($identifier, $names, 'backend module')]) + $answer, ['routes'], $arguments);
        }
        $matches = static fn(array $row): bool => $arguments->occursIn('search', $row['identifier'], $row['title'], $row['parent'], $row['path'], $row['extension'], ...$row['aliases']);
        $search = (string) $arguments->text('search');
        $rows = array_filter($all, $matches) ?: throw new Miss("No backend module matches \"$search\".", $search, array_keys($all));
        $table = Table::of(array_map(static fn(array $row): array => array_diff_key($row, ['aliases' => 0, 'at' => 0]), $rows));
        return Paging::fit(['modules' => $table] + $answer, ['modules'], $arguments);
    }
}
