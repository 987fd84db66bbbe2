<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Reader\TypoScript\Setups;
use TYPO3\CMS\Core\Site\Entity\Site;

/**
 * Lists the types, pages, tables, plugins and actions that a route enhancer names.
 *
 * @internal
 */
final readonly class EnhancerNames
{
    public function __construct(private Sites $sites, private Setups $setups, private SchemaReader $schema) {}

    /**
     * @param array<mixed> $enhancer as it is configured
     * @return iterable<EnhancerName>
     */
    public function in(array $enhancer, Site $site): iterable
    {
        $type = (string) ($enhancer['type'] ?? '');
        yield new EnhancerName('type', $type, 'type', self::registered('enhancers'));
        yield from $this->pages($enhancer);
        yield from $this->aspects($enhancer);
        if ($type === 'PageType') {
            yield from $this->pageTypes($enhancer, $site);
        }
        // With a namespace of its own, the enhancer does not say which plugin it is for.
        if ($type === 'Extbase' && !isset($enhancer['namespace'])) {
            yield from self::plugin($enhancer);
        }
    }

    /**
     * @param array<mixed> $enhancer
     * @return iterable<EnhancerName>
     */
    private function pages(array $enhancer): iterable
    {
        foreach ((array) ($enhancer['limitToPages'] ?? []) as $index => $uid) {
            if (is_numeric($uid)) {
                $known = $this->sites->page((int) $uid) === null ? [] : [(string) $uid];
                yield new EnhancerName('page', (string) $uid, "limitToPages.$index", $known);
            }
        }
    }

    /**
     * @param array<mixed> $enhancer
     * @return iterable<EnhancerName>
     */
    private function aspects(array $enhancer): iterable
    {
        $routePaths = [$enhancer['routePath'] ?? '', ...array_column((array) ($enhancer['routes'] ?? []), 'routePath')];
        preg_match_all('/\{([\w-]+)\}/', implode(' ', $routePaths), $placeholders);
        foreach ((array) ($enhancer['aspects'] ?? []) as $placeholder => $aspect) {
            $path = "aspects.$placeholder";
            yield new EnhancerName('placeholder', (string) $placeholder, $path, $placeholders[1], isEssential: false);
            yield from $this->aspect((array) $aspect, $path);
        }
    }

    /**
     * @param array<mixed> $aspect
     * @return iterable<EnhancerName>
     */
    private function aspect(array $aspect, string $path): iterable
    {
        $type = (string) ($aspect['type'] ?? '');
        yield new EnhancerName('aspect type', $type, "$path.type", self::registered('aspects'));
        if (!str_starts_with($type, 'Persisted')) {
            return;
        }
        $table = (string) ($aspect['tableName'] ?? '');
        yield new EnhancerName('table', $table, "$path.tableName", array_keys($GLOBALS['TCA']));
        if ($type === 'PersistedAliasMapper' && isset($GLOBALS['TCA'][$table])) {
            $field = (string) ($aspect['routeFieldName'] ?? '');
            yield new EnhancerName('field', $field, "$path.routeFieldName", $this->schema->definedColumns()[$table]);
        }
    }

    /**
     * @param array<mixed> $enhancer
     * @return iterable<EnhancerName>
     */
    private function pageTypes(array $enhancer, Site $site): iterable
    {
        $setup = $this->setups->byPage()[$site->getRootPageId()] ?? null;
        // Of two sites on one root page, only one has a setup.
        if ($setup === null || $setup->page->site->getIdentifier() !== $site->getIdentifier()) {
            return;
        }
        $numbers = [0];
        foreach ($setup->compiled->root->children() as $object) {
            $numbers[] = (int) $object->at('typeNum')?->value;
        }
        foreach ((array) ($enhancer['map'] ?? []) as $suffix => $number) {
            yield new EnhancerName('page type', (string) $number, "map.$suffix", $numbers, isEssential: false);
        }
    }

    /**
     * The namespace of a plugin's arguments is all in lower case, so the case of these names does not matter.
     *
     * @param array<mixed> $enhancer
     * @return iterable<EnhancerName>
     */
    private static function plugin(array $enhancer): iterable
    {
        $extension = (string) ($enhancer['extension'] ?? '');
        $plugin = (string) ($enhancer['plugin'] ?? '');
        $controllers = Hooks::pluginControllers();
        $plugins = [];
        $actions = [];
        $ownActions = [];
        foreach ($controllers as $controller) {
            if (strcasecmp($controller->extension, $extension) !== 0) {
                continue;
            }
            $plugins[strtolower($controller->plugin)] = $controller->plugin;
            // A plugin may share its namespace with others of its extension, so the actions of all count.
            foreach ($controller->actions as $action) {
                $actions[] = "$controller->alias::$action";
                if (strcasecmp($controller->plugin, $plugin) === 0) {
                    $ownActions[] = "$controller->alias::$action";
                }
            }
        }

        if ($plugins === []) {
            yield new EnhancerName('extension', $extension, 'extension', array_column($controllers, 'extension'));
        } elseif (!isset($plugins[strtolower($plugin)])) {
            yield new EnhancerName('plugin', $plugin, 'plugin', $plugins);
        } else {
            yield from self::actions($enhancer, $actions, $ownActions);
        }
    }

    /**
     * @param array<mixed> $enhancer
     * @param list<string> $known
     * @param list<string> $ofThePlugin
     * @return iterable<EnhancerName>
     */
    private static function actions(array $enhancer, array $known, array $ofThePlugin): iterable
    {
        $named = ['defaultController' => $enhancer['defaultController'] ?? null];
        foreach ((array) ($enhancer['routes'] ?? []) as $index => $route) {
            $named["routes.$index._controller"] = $route['_controller'] ?? null;
        }
        foreach (array_filter($named) as $path => $action) {
            yield new EnhancerName('action', (string) $action, $path, $known, fitting: $ofThePlugin);
        }
    }

    /** @return list<int|string> */
    private static function registered(string $kind): array
    {
        return array_keys($GLOBALS['TYPO3_CONF_VARS']['SYS']['routing'][$kind]);
    }
}
