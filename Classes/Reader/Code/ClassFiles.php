<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Composer\Autoload\ClassLoader;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Code\Outline\Declaration;

/**
 * The classes that Composer could load, found without loading any: that may raise deprecations or fail.
 *
 * @internal
 */
final readonly class ClassFiles
{
    public function __construct(private Extensions $extensions, private Installation $installation) {}

    /**
     * @param string $pattern for the class name
     * @param list<string> $namespaces to look into besides those of the extensions
     * @return array<string, string> the file of each class that can have instances, sorted by name
     */
    public function matching(string $pattern, array $namespaces = []): array
    {
        $files = [];
        foreach (ClassLoader::getRegisteredLoaders() as $loader) {
            $files += $this->inFolders($loader, $pattern, $namespaces);
            foreach (array_diff_key($loader->getClassMap(), $files) as $class => $file) {
                if (preg_match($pattern, $class) === 1 && $this->isInExtension($file)) {
                    $files[$class] = $file;
                }
            }
        }
        ksort($files);

        return array_filter($files, self::isUsable(...), ARRAY_FILTER_USE_BOTH);
    }

    /**
     * @param list<string> $namespaces
     * @return array<string, string>
     */
    private function inFolders(ClassLoader $loader, string $pattern, array $namespaces): array
    {
        $files = [];
        foreach ($loader->getPrefixesPsr4() as $prefix => $folders) {
            $isNamed = self::holdsAny($prefix, $namespaces);
            foreach (array_filter($folders, is_dir(...)) as $folder) {
                if ($isNamed || $this->isInExtension($folder)) {
                    $files += self::below((string) realpath($folder), $prefix, $pattern);
                }
            }
        }

        return $files;
    }

    /** @param list<string> $namespaces */
    private static function holdsAny(string $prefix, array $namespaces): bool
    {
        foreach ($namespaces as $namespace) {
            if (str_starts_with("$namespace\\", $prefix)) {
                return true;
            }
        }

        return false;
    }

    private function isInExtension(string $path): bool
    {
        $owner = $this->extensions->ownerOf($path);
        if ($owner === null) {
            return false;
        }

        // An extension's own repository has the libraries inside it.
        return $this->installation->isOwn($path) || !$this->extensions->isOwn($this->extensions->active()[$owner]);
    }

    /** @return array<string, string> */
    private static function below(string $folder, string $prefix, string $pattern): array
    {
        $files = [];
        foreach (Files::below($folder, '/\.php$/') as $file) {
            $class = ClassNames::ofFile($file, $folder, $prefix);
            if (preg_match($pattern, $class) === 1) {
                $files[$class] = $file;
            }
        }

        return $files;
    }

    private static function isUsable(string $file, string $class): bool
    {
        return !str_contains($class, '\\Tests\\') && Declaration::inFile($file, $class)?->canHaveInstances() === true;
    }
}
