<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Registry\BackendModules;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * What the extensions declare in their Modules.php.
 *
 * @internal
 */
final class ModuleDeclarations
{
    public const FILE = 'Configuration/Backend/Modules.php';

    /** @var array<string, ModuleDeclaration>|null */
    private ?array $all = null;

    public function __construct(
        private readonly BackendModules $modules,
        private readonly Places $places,
        private readonly Extensions $extensions,
        private readonly Memo $memo,
    ) {}

    /** @return array<string, ModuleDeclaration> by identifier */
    public function all(): array
    {
        return $this->all ??= $this->memo->get([self::class], $this->read(...));
    }

    /** @return array<string, ModuleDeclaration> */
    private function read(): array
    {
        $places = $this->places->locateKeys(self::FILE);
        $declarations = [];
        foreach ($this->modules->configuration() as $identifier => $module) {
            // A later extension replaces a module as a whole.
            $at = array_reverse($places[$identifier] ?? [])[0] ?? null;
            $folder = $module['absolutePackagePath'] ?? null;
            $target = $module['routes']['_default']['target'] ?? null;
            $declarations[$identifier] = new ModuleDeclaration(
                identifier: (string) $identifier,
                at: $at,
                extension: $folder === null ? $this->places->extensionOf($at) : $this->extensions->ownerOf($folder),
                parent: is_string($module['parent'] ?? null) && $module['parent'] !== '' ? $module['parent'] : null,
                aliases: array_values(array_filter((array) ($module['aliases'] ?? []), is_string(...))),
                neighbours: self::neighbours((array) ($module['position'] ?? [])),
                actions: self::actions((array) ($module['controllerActions'] ?? [])),
                controller: is_string($target) ? explode('::', $target)[0] : null,
            );
        }

        return $declarations;
    }

    /**
     * @param array<mixed> $position
     * @return list<string>
     */
    private static function neighbours(array $position): array
    {
        $neighbours = [];
        foreach (['before', 'after'] as $side) {
            $neighbour = $position[$side] ?? null;
            if (is_string($neighbour) && $neighbour !== '*') {
                $neighbours[] = $neighbour;
            }
        }

        return $neighbours;
    }

    /**
     * @param array<mixed> $controllers each with a list of actions, or with one string of them
     * @return array<string, list<string>>
     */
    private static function actions(array $controllers): array
    {
        $actions = [];
        foreach ($controllers as $class => $names) {
            if (is_string($class)) {
                $actions[$class] = GeneralUtility::trimExplode(',', implode(',', (array) $names), true);
            }
        }

        return $actions;
    }
}
