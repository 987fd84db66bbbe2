<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

/**
 * What TYPO3_CONF_VARS wires besides the container: XCLASSes, hooks and Extbase plugins.
 *
 * @internal
 */
final class Hooks
{
    /** @return list<array{class: string, replacedBy: string}> */
    public static function xclasses(): array
    {
        $all = array_filter($GLOBALS['TYPO3_CONF_VARS']['SYS']['Objects'] ?? [], static fn(mixed $entry): bool => isset($entry['className']));

        return array_map(static fn(string $class, array $entry): array => ['class' => $class, 'replacedBy' => $entry['className']], array_keys($all), $all);
    }

    /** @return list<array{hook: string, target: string}> */
    public static function hooks(): array
    {
        return [...self::below($GLOBALS['TYPO3_CONF_VARS']['SC_OPTIONS'] ?? [], 'SC_OPTIONS'), ...self::below($GLOBALS['TYPO3_CONF_VARS']['FE']['eID_include'] ?? [], 'FE/eID_include')];
    }

    /** @return list<PluginController> */
    public static function pluginControllers(): array
    {
        $controllers = [];
        foreach ($GLOBALS['TYPO3_CONF_VARS']['EXTCONF']['extbase']['extensions'] ?? [] as $extension => $registered) {
            foreach ($registered['plugins'] ?? [] as $plugin => $configuration) {
                foreach ($configuration['controllers'] ?? [] as $class => $controller) {
                    $controllers[] = new PluginController(
                        extension: (string) $extension,
                        plugin: (string) $plugin,
                        class: (string) $class,
                        alias: $controller['alias'] ?? '',
                        actions: array_values($controller['actions'] ?? []),
                        uncachedActions: array_values(array_filter($controller['nonCacheableActions'] ?? [])),
                    );
                }
            }
        }

        return $controllers;
    }

    /**
     * @deprecated Use pluginControllers().
     * @return list<array{extension: string, plugin: string, controller: string, alias: string, actions: list<string>, uncached: list<string>}>
     */
    public static function plugins(): array
    {
        $rows = [];
        foreach ($GLOBALS['TYPO3_CONF_VARS']['EXTCONF']['extbase']['extensions'] ?? [] as $extension => $registered) {
            foreach ($registered['plugins'] ?? [] as $plugin => $configuration) {
                foreach ($configuration['controllers'] ?? [] as $class => $controller) {
                    $rows[] = ['extension' => (string) $extension, 'plugin' => (string) $plugin, 'controller' => (string) $class, 'alias' => $controller['alias'] ?? '']
                        + ['actions' => array_values($controller['actions'] ?? []), 'uncached' => array_values(array_filter($controller['nonCacheableActions'] ?? []))];
                }
            }
        }

        return $rows;
    }

    /** @return list<array{hook: string, target: string}> */
    private static function below(mixed $node, string $path): array
    {
        if (!is_array($node)) {
            return is_string($node) && preg_match('/^\\\\?\w+(\\\\\w+)+((->|::)\w+)?$/D', $node) === 1 ? [['hook' => $path, 'target' => $node]] : [];
        }

        return array_merge(...array_map(static fn(int|string $key, mixed $child): array => self::below($child, is_int($key) ? $path : "$path/$key"), array_keys($node), $node));
    }
}
