<?php

declare(strict_types=1);

namespace DevMcp\Check\Label;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Reference\TextSearch;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;
use DevMcp\Reader\Source\Language;

/**
 * The templates that the project has for plugins which are not installed. Their bare keys are those plugins' labels.
 *
 * @internal
 */
final class AbsentPlugins
{
    private const ROOT_PATH_OPTION = '/^(?:plugin|module)\.tx_([a-z0-9]+)\w*\.view\.\w+RootPaths?\b/';

    /** @var \WeakMap<Scope, list<string>> */
    private \WeakMap $folders;

    public function __construct(private readonly TextSearch $search, private readonly Extensions $extensions)
    {
        $this->folders = new \WeakMap();
    }

    public function wouldRender(Location $template, Scope $scope): bool
    {
        $this->folders[$scope] ??= $this->findRootPaths($scope);
        $path = $scope->installation->absolute($template->name);
        foreach ($this->folders[$scope] as $folder) {
            if (str_starts_with($path, "$folder/")) {
                return true;
            }
        }

        return false;
    }

    /** @return list<string> real paths */
    private function findRootPaths(Scope $scope): array
    {
        $installed = str_replace('_', '', $this->extensions->keys());
        $folders = [];
        foreach ($this->search->find($scope, 'RootPath', Language::TypoScript) as $text) {
            $isRootPath = preg_match(self::ROOT_PATH_OPTION, (string) $text->key, $plugin) === 1;
            if ($isRootPath && !in_array($plugin[1], $installed, true)) {
                $folders[] = $this->folderAt($text->value);
            }
        }

        return array_values(array_filter($folders));
    }

    private function folderAt(string $path): ?string
    {
        if (preg_match('~^EXT:(\w+)/(.+)~', $path, $parts) !== 1) {
            return null;
        }
        $extensionFolder = $this->extensions->folderOf($parts[1]);
        if ($extensionFolder === null) {
            return null;
        }

        return realpath($extensionFolder . $parts[2]) ?: null;
    }
}
