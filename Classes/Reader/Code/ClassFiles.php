<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Composer\Autoload\ClassLoader;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;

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
            foreach ($loader->getPrefixesPsr4() as $prefix => $folders) {
                $isNamed = array_filter($namespaces, static fn(string $namespace): bool => str_starts_with("$namespace\\", $prefix)) !== [];
                foreach (array_filter($folders, fn(string $folder): bool => is_dir($folder) && ($isNamed || $this->isInExtension($folder))) as $folder) {
                    $files += self::below((string) realpath($folder), $prefix, $pattern);
                }
            }
            $mapped = array_intersect_key($loader->getClassMap(), array_flip(preg_grep($pattern, array_keys($loader->getClassMap())) ?: []));
            $files += array_filter(array_diff_key($mapped, $files), $this->isInExtension(...));
        }
        ksort($files);
        $isConcrete = static fn(string $file, string $class): bool => !str_contains($class, '\\Tests\\')
            && preg_match('/(^|[;\]]|\*\/)\s*((final|readonly)\s+)*class\s+' . basename($file, '.php') . '\b/mi', (string) @file_get_contents($file)) === 1;
        return array_filter($files, $isConcrete, ARRAY_FILTER_USE_BOTH);
    }

    /**
     * An extension's own repository has the libraries inside it.
     */
    private function isInExtension(string $path): bool
    {
        $owner = $this->extensions->ownerOf($path);
        return $owner !== null && ($this->installation->isOwn($path) || !$this->extensions->isOwn($this->extensions->active()[$owner]));
    }

    /**
     * @return array<string, string>
     */
    private static function below(string $folder, string $prefix, string $pattern): array
    {
        $files = [];
        foreach (Files::below($folder, '/\.php$/') as $file) {
            $class = $prefix . strtr(substr($file, strlen($folder) + 1, -4), '/', '\\');
            if (preg_match($pattern, $class) === 1) {
                $files[$class] = $file;
            }
        }
        return $files;
    }
}
