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
    private const CLASS_OR_METHOD = '/^\\\\?\w+(\\\\\w+)+((->|::)\w+)?$/D';

    /** @return array<string, string> what replaces each class */
    public static function xclasses(): array
    {
        $replacements = [];
        foreach ($GLOBALS['TYPO3_CONF_VARS']['SYS']['Objects'] ?? [] as $class => $entry) {
            if (isset($entry['className'])) {
                $replacements[$class] = $entry['className'];
            }
        }

        return $replacements;
    }

    /** @return list<Hook> */
    public static function hooks(): array
    {
        return [
            ...self::below($GLOBALS['TYPO3_CONF_VARS']['SC_OPTIONS'] ?? [], 'SC_OPTIONS'),
            ...self::below($GLOBALS['TYPO3_CONF_VARS']['FE']['eID_include'] ?? [], 'FE/eID_include'),
        ];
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

    /** @return list<Hook> */
    private static function below(mixed $node, string $path): array
    {
        if (is_string($node) && preg_match(self::CLASS_OR_METHOD, $node) === 1) {
            return [new Hook($path, $node)];
        }
        if (!is_array($node)) {
            return [];
        }
        $hooks = [];
        foreach ($node as $key => $child) {
            array_push($hooks, ...self::below($child, is_int($key) ? $path : "$path/$key"));
        }

        return $hooks;
    }
}
