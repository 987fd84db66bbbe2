<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Table;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Runtime\Native\Core;

/**
 * The tables of `service_lookup` that do not come from the container.
 *
 * @internal
 */
final class HookTables
{
    /** @return array<string, Table> by field, each with the rows that hold the query */
    public static function matching(?string $query): array
    {
        $rows = ['xclasses' => [], 'plugins' => [], 'hooks' => []];
        foreach (Hooks::xclasses() as $class => $replacement) {
            $rows['xclasses'][] = ['class' => $class, 'replacedBy' => $replacement];
        }
        foreach (Hooks::pluginControllers() as $controller) {
            $rows['plugins'][] = [
                'extension' => $controller->extension,
                'plugin' => $controller->plugin,
                'controller' => $controller->class,
                'alias' => $controller->alias,
                'actions' => $controller->actions,
                'uncached' => $controller->uncachedActions,
            ];
        }
        foreach (Hooks::hooks() as $hook) {
            $rows['hooks'][] = ['hook' => $hook->path, 'target' => $hook->target];
        }

        return array_map(static fn(array $all): Table => self::table($all, $query), $rows);
    }

    /** @param list<array<string, mixed>> $rows */
    private static function table(array $rows, ?string $query): Table
    {
        $matching = [];
        foreach ($rows as $row) {
            // The names of the columns count too, so that "plugin" finds all plugins.
            if ($query === null || stripos(stripslashes(Core::encode($row)), $query) !== false) {
                $matching[] = $row;
            }
        }

        return Table::of($matching);
    }
}
