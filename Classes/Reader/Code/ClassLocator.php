<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Composer\Autoload\ClassLoader;
use DevMcp\Reader\Source\Source;

/**
 * Finds the file of a class without loading it.
 *
 * @internal
 */
final class ClassLocator
{
    public static function file(string $class): ?string
    {
        foreach (ClassLoader::getRegisteredLoaders() as $loader) {
            $file = $loader->findFile($class);
            if ($file !== false && is_file($file)) {
                return (string) realpath($file);
            }
        }

        return null;
    }

    public static function exists(string $class): bool
    {
        // With no file, asking the loaders can only find an alias or a class of a classic installation.
        return self::file($class) !== null
            || @class_exists($class)
            || interface_exists($class, false)
            || trait_exists($class, false);
    }

    /** @return string|null the folder in which the class would lie, if an installed package has its namespace */
    public static function folder(string $class): ?string
    {
        foreach (ClassLoader::getRegisteredLoaders() as $loader) {
            foreach ($loader->getPrefixesPsr4() as $prefix => $folders) {
                if ($prefix !== '' && stripos($class, $prefix) === 0) {
                    return dirname($folders[0] . '/' . strtr(substr($class, strlen($prefix)), '\\', '/'));
                }
            }
        }

        return null;
    }

    /** @return list<string> the short names of the classes and namespaces in the folder where the class would lie */
    public static function namesBeside(string $class): array
    {
        $folder = self::folder($class);
        if ($folder === null || !is_dir($folder)) {
            return [];
        }

        return str_replace('.php', '', @scandir($folder) ?: []);
    }

    /** Whether the source lies where an extension keeps its classes, and not its configuration. */
    public static function isInClassesFolder(Source $source): bool
    {
        return str_contains('/' . $source->location->name, '/Classes/');
    }
}
