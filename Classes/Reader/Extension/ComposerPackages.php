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
    /** @return array<string, ComposerPackage> by name */
    public static function of(Project $project): array
    {
        $list = $project->vendor . '/composer/installed.php';
        if ($project->vendor === null || !is_file($list)) {
            return [];
        }
        $installed = require $list;
        $packages = [];
        foreach ($installed['versions'] ?? [] as $name => $package) {
            $hasFiles = isset($package['install_path'], $package['pretty_version']);
            if ($hasFiles && $name !== $installed['root']['name']) {
                $packages[(string) $name] = new ComposerPackage(
                    (string) $name,
                    $package['pretty_version'],
                    $package['install_path'],
                    $package['dev_requirement'] ?? false,
                );
            }
        }

        return $packages;
    }
}
