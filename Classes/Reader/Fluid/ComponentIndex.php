<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Fluid\NamespaceImport;
use DevMcp\Reader\Code\ClassFiles;
use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Source\Sources;

/**
 * Finds the Fluid components of the installation.
 *
 * @internal
 */
final readonly class ComponentIndex
{
    public function __construct(
        private FluidEngine $engine,
        private ClassFiles $classes,
        private Extensions $extensions,
        private Sources $sources,
        private UsualPrefixes $prefixes,
    ) {}

    public function addTo(ViewHelperList $list): ViewHelperList
    {
        $namespaces = $list->namespaces;
        foreach ($this->collections() as $phpNamespace => $file) {
            $isKnown = in_array($phpNamespace, array_column($namespaces, 'phpNamespace'), true);
            if (!$isKnown && $this->engine->viewHelpers()->componentsIn($phpNamespace) !== []) {
                $prefix = $this->prefixes->of($phpNamespace, $file, array_column($namespaces, 'prefix'));
                $namespaces[] = new ViewHelperNamespace($prefix, $phpNamespace, isGlobal: false);
            }
        }
        $byName = $list->byName;
        foreach ($namespaces as $namespace) {
            $byName = [...$byName, ...$this->componentsIn($namespace)];
        }
        ksort($byName);

        return new ViewHelperList($namespaces, $byName);
    }

    /** @return array<string, string> the namespaces that may be collections, each with the file that defines it */
    private function collections(): array
    {
        $collections = $this->classes->matching('/Component(s|Collection)$/');
        foreach ($this->extensions->files('Configuration/Fluid/ComponentCollections.php') as $file) {
            foreach ($this->sources->file($file)->nodes(ArrayKey::class) as $key) {
                if (str_contains((string) $key->name, '\\')) {
                    $collections[(string) $key->name] = $file;
                }
            }
        }

        return $collections;
    }

    /** @return array<string, IndexEntry> by name */
    private function componentsIn(ViewHelperNamespace $namespace): array
    {
        $components = [];
        foreach ($this->engine->viewHelpers()->componentsIn($namespace->phpNamespace) as $shortName) {
            $name = "$namespace->prefix:$shortName";
            $import = new NamespaceImport($namespace->prefix, $namespace->phpNamespace);
            $file = $this->engine->viewHelpers([$import])->component($name)?->file;
            if ($file !== null) {
                $components[$name] = new IndexEntry(
                    $name,
                    $namespace->phpNamespace,
                    $file,
                    $namespace->xmlns(),
                    'A Fluid component.',
                    [],
                    isComponent: true,
                );
            }
        }

        return $components;
    }
}
