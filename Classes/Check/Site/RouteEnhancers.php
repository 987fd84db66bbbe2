<?php

declare(strict_types=1);

namespace DevMcp\Check\Site;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Registry\Hooks;
use DevMcp\Reader\Site\Sites;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\Setups;
use TYPO3\CMS\Core\Site\Entity\Site;

/**
 * @internal
 */
final readonly class RouteEnhancers implements Check
{
    public function __construct(private Sites $sites, private Setups $setups, private SchemaReader $schema) {}

    public function name(): string
    {
        return 'routes';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($this->sites->all() as $site) {
            foreach ($site->getConfiguration()['routeEnhancers'] ?? [] as $name => $enhancer) {
                $enhancer = (array) $enhancer;
                foreach ($this->named($site, $enhancer) as [$what, $wanted, $known]) {
                    if (!in_array($wanted, array_map(strval(...), $known), true)) {
                        $message = $wanted === '' ? "The route enhancer $name names no $what." : "The route enhancer $name names the $what $wanted, which does not exist.";
                        yield Finding::error('route-enhancer', $this->place($scope, $site, (string) $name, $wanted), $message, Nearest::suggest($wanted, $known, 'Correct it.'))
                            ->asWarningIf(in_array($what, ['page type', 'placeholder'], true));
                    }
                }
            }
        }
    }

    /**
     * @param array<mixed> $enhancer
     * @return iterable<array{string, string, list<int|string>}> what is named, its name, and what there is
     */
    private function named(Site $site, array $enhancer): iterable
    {
        $routing = $GLOBALS['TYPO3_CONF_VARS']['SYS']['routing'];
        yield ['type', $type = (string) ($enhancer['type'] ?? ''), array_keys($routing['enhancers'])];
        foreach (array_filter((array) ($enhancer['limitToPages'] ?? []), is_numeric(...)) as $uid) {
            yield ['page', (string) $uid, $this->sites->page((int) $uid) === null ? [] : [(string) $uid]];
        }
        preg_match_all('/\{([\w-]+)\}/', implode(' ', [$enhancer['routePath'] ?? '', ...array_column((array) ($enhancer['routes'] ?? []), 'routePath')]), $placeholders);
        foreach ((array) ($enhancer['aspects'] ?? []) as $placeholder => $aspect) {
            yield ['placeholder', (string) $placeholder, $placeholders[1]];
            yield ['aspect type', (string) ($aspect['type'] ?? ''), array_keys($routing['aspects'])];
            if (str_starts_with($aspect['type'] ?? '', 'Persisted')) {
                yield ['table', $table = (string) ($aspect['tableName'] ?? ''), array_keys($GLOBALS['TCA'])];
                yield from $aspect['type'] === 'PersistedAliasMapper' && isset($GLOBALS['TCA'][$table]) ? [['field', (string) ($aspect['routeFieldName'] ?? ''), $this->schema->outline()[$table]['columns']]] : [];
            }
        }
        $setup = $type === 'PageType' ? $this->setups->all()[$site->getRootPageId()][1] ?? null : null;
        foreach ($setup === null ? [] : (array) ($enhancer['map'] ?? []) as $number) {
            yield ['page type', (string) $number, [0, ...array_values(array_map(static fn(Node $node): int => (int) $node->at('typeNum')?->value, $setup?->root->children() ?? []))]];
        }
        yield from $type === 'Extbase' && !isset($enhancer['namespace']) ? self::ofPlugin($enhancer) : [];
    }

    /**
     * @param array<mixed> $enhancer
     * @return iterable<array{string, string, list<int|string>}>
     */
    private static function ofPlugin(array $enhancer): iterable
    {
        // The namespace of its arguments is all in lower case.
        $namespace = static fn(array $names): string => strtolower(($names['extension'] ?? '') . '_' . ($names['plugin'] ?? ''));
        $known = array_filter(Hooks::plugins(), static fn(array $plugin): bool => strcasecmp($plugin['extension'], (string) ($enhancer['extension'] ?? '')) === 0);
        if (!in_array($namespace($enhancer), array_map($namespace, $known), true)) {
            yield $known === [] ? ['extension', (string) ($enhancer['extension'] ?? ''), array_column(Hooks::plugins(), 'extension')] : ['plugin', (string) ($enhancer['plugin'] ?? ''), array_column($known, 'plugin')];

            return;
        }
        // A plugin may share its namespace with others of its extension.
        $actions = [];
        foreach ($known as $plugin) {
            array_push($actions, ...preg_replace('/^/', "$plugin[alias]::", $plugin['actions']));
        }
        foreach (array_filter([$enhancer['defaultController'] ?? null, ...array_column((array) ($enhancer['routes'] ?? []), '_controller')]) as $action) {
            yield ['action', (string) $action, $actions];
        }
    }

    /** An enhancer may come from an import or a set. */
    private function place(Scope $scope, Site $site, string $enhancer, string $text): string
    {
        $own = $scope->file($this->sites->file($site));
        foreach ([$own, ...array_values($scope->files('yaml'))] as $file) {
            foreach ($file->matches('/^\s+[\'"]?' . preg_quote($enhancer, '/') . '[\'"]?:/m') as $at => $match) {
                $after = (int) substr((string) strrchr($at, ':'), 1);
                foreach ($text === '' ? [] : $file->matches('/(?<![\w-])' . preg_quote($text, '/') . '(?![\w-])/') as $place => $match) {
                    if ((int) substr((string) strrchr($place, ':'), 1) >= $after) {
                        return $place;
                    }
                }

                return $at;
            }
        }

        return $own->name;
    }
}
