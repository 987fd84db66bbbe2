<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Runtime\Project;

/**
 * What Composer has installed, read from its own list, which needs no autoloader.
 *
 * @internal
 */
final class ComposerPackages
{
    public const NAME = '~^[a-z0-9][\w.-]{0,100}/[a-z0-9][\w.-]{0,100}$~D';

    /**
     * @return array<string, array{version: string, type: string, path: string, dev: bool}> by name
     */
    public static function of(Project $project): array
    {
        $list = $project->vendor . '/composer/installed.php';
        $installed = $project->vendor !== null && is_file($list) ? require $list : [];
        $packages = [];
        foreach ($installed['versions'] ?? [] as $name => $package) {
            if (isset($package['install_path'], $package['pretty_version']) && $name !== $installed['root']['name']) {
                $packages[(string) $name] = [
                    'version' => $package['pretty_version'],
                    'type' => $package['type'] ?? 'library',
                    'path' => $package['install_path'],
                    'dev' => $package['dev_requirement'] ?? false,
                ];
            }
        }
        return $packages;
    }
}
