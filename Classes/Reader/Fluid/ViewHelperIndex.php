<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassFiles;
use DevMcp\Reader\Code\DocComment;

/**
 * Finds every ViewHelper of the installation.
 *
 * @internal
 */
final readonly class ViewHelperIndex
{
    public function __construct(
        private FluidEngine $engine,
        private ClassFiles $classes,
        private UsualPrefixes $prefixes,
        private ComponentIndex $components,
        private Installation $installation,
        private Memo $memo,
    ) {}

    public function all(): ViewHelperList
    {
        // The edit of a template can change the usual prefix of a namespace.
        return $this->memo->get([self::class, $this->installation->edits()['revision']], $this->read(...));
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_keys($this->all()->byName);
    }

    private function read(): ViewHelperList
    {
        $namespaces = [];
        foreach ($this->engine->viewHelpers()->imports() as $import) {
            $namespaces[] = new ViewHelperNamespace($import->prefix, (string) $import->phpNamespace, isGlobal: true);
        }
        $files = $this->classes->matching('/\wViewHelper$/', array_column($namespaces, 'phpNamespace'));
        foreach ($files as $class => $file) {
            if (self::anyHolds($namespaces, $class) || str_starts_with($class, 'TYPO3Fluid\\Fluid\\')) {
                continue;
            }
            $phpNamespace = (string) preg_replace('/(\\\\ViewHelpers)\\\\.*|\\\\\w+$/', '$1', $class, 1);
            $prefix = $this->prefixes->of($phpNamespace, $file, array_column($namespaces, 'prefix'));
            $namespaces[] = new ViewHelperNamespace($prefix, $phpNamespace, isGlobal: false);
        }

        return $this->components->addTo(new ViewHelperList($namespaces, self::byName($namespaces, $files)));
    }

    /** @param list<ViewHelperNamespace> $namespaces */
    private static function anyHolds(array $namespaces, string $class): bool
    {
        foreach ($namespaces as $namespace) {
            if ($namespace->holds($class)) {
                return true;
            }
        }

        return false;
    }

    /**
     * Of the namespaces behind one prefix, the last one wins.
     *
     * @param list<ViewHelperNamespace> $namespaces
     * @param array<string, string> $files by class
     * @return array<string, IndexEntry>
     */
    private static function byName(array $namespaces, array $files): array
    {
        $byName = [];
        foreach ($namespaces as $namespace) {
            foreach (array_filter($files, $namespace->holds(...), ARRAY_FILTER_USE_KEY) as $class => $file) {
                $name = $namespace->nameOf($class);
                $loser = $byName[$name] ?? null;
                $losers = $loser === null ? [] : [$loser->class, ...$loser->overrides];
                $byName[$name] = new IndexEntry(
                    $name,
                    $class,
                    $file,
                    $namespace->xmlns(),
                    DocComment::ofClassIn($file)->summary(200),
                    array_values(array_diff($losers, [$class])),
                );
            }
        }
        ksort($byName);

        return $byName;
    }
}
