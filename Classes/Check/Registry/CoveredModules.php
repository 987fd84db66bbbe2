<?php

declare(strict_types=1);

namespace DevMcp\Check\Registry;

use DevMcp\Check\Scope;
use DevMcp\Reader\Registry\ModuleDeclaration;
use DevMcp\Reader\Registry\ModuleDeclarations;

/**
 * The backend modules that the files of a run declare.
 *
 * @internal
 */
final readonly class CoveredModules
{
    public function __construct(private ModuleDeclarations $declarations) {}

    /** @return list<ModuleDeclaration> */
    public function in(Scope $scope): array
    {
        if (!self::hasModuleFile($scope)) {
            return [];
        }
        $covered = [];
        foreach ($this->declarations->all() as $module) {
            if ($module->at !== null && $scope->covers($module->at)) {
                $covered[] = $module;
            }
        }

        return $covered;
    }

    /** @return list<string> the identifiers and aliases of all modules, covered or not */
    public function knownNames(): array
    {
        $names = [];
        foreach ($this->declarations->all() as $module) {
            array_push($names, $module->identifier, ...$module->aliases);
        }

        return $names;
    }

    /** Most projects declare no module, and need not pay for reading those of TYPO3. */
    private static function hasModuleFile(Scope $scope): bool
    {
        foreach (array_keys($scope->allFiles()) as $path) {
            if (str_ends_with($path, '/' . ModuleDeclarations::FILE)) {
                return true;
            }
        }

        return false;
    }
}
