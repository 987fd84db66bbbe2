<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassFiles;
use DevMcp\Reader\Code\DocComment;
use TYPO3\CMS\Core\Utility\GeneralUtility;
use TYPO3\CMS\Fluid\Core\ViewHelper\ViewHelperResolverFactoryInterface;

/**
 * Every ViewHelper under the name that a template would use.
 *
 * @phpstan-type Entry array{name: string, class: string, file: string, xmlns: ?string, summary: ?string, overrides: list<string>}
 *
 * @internal
 */
final readonly class ViewHelperIndex
{
    public function __construct(
        private ViewHelperResolverFactoryInterface $resolvers,
        private ClassFiles $classes,
        private Extensions $extensions,
        private Installation $installation,
        private Memo $memo,
    ) {}

    /**
     * @return array{namespaces: list<array{prefix: string, namespace: string, global: bool}>, viewHelpers: array<string, Entry>}
     */
    public function get(): array
    {
        return $this->memo->get([self::class, $this->installation->edits()['revision']], function (): array {
            $namespaces = [];
            foreach ($this->resolvers->create()->getNamespaces() as $prefix => $ofPrefix) {
                foreach (array_filter((array) $ofPrefix) as $namespace) {
                    $namespaces[] = ['prefix' => (string) $prefix, 'namespace' => trim($namespace, '\\'), 'global' => true];
                }
            }
            $files = $this->classes->matching('/\wViewHelper$/', array_column($namespaces, 'namespace'));
            foreach ($files as $class => $file) {
                $isKnown = array_filter($namespaces, static fn(array $known): bool => str_starts_with($class, "$known[namespace]\\")) !== [];
                if (!$isKnown && !str_starts_with($class, 'TYPO3Fluid\\Fluid\\')) {
                    $namespace = (string) preg_replace('/(\\\\ViewHelpers)\\\\.*|\\\\\w+$/', '$1', $class, 1);
                    $namespaces[] = ['prefix' => $this->usualPrefix($namespace, $file, array_column($namespaces, 'prefix')), 'namespace' => $namespace, 'global' => false];
                }
            }
            return ['namespaces' => $namespaces, 'viewHelpers' => $this->entries($namespaces, $files)];
        });
    }

    /**
     * Of the namespaces behind one prefix, the last one wins.
     *
     * @param list<array{prefix: string, namespace: string, global: bool}> $namespaces
     * @param array<string, string> $files
     * @return array<string, Entry>
     */
    private function entries(array $namespaces, array $files): array
    {
        $entries = [];
        foreach ($namespaces as ['prefix' => $prefix, 'namespace' => $namespace, 'global' => $isGlobal]) {
            foreach (array_filter($files, static fn(string $class): bool => str_starts_with($class, "$namespace\\"), ARRAY_FILTER_USE_KEY) as $class => $file) {
                $name = "$prefix:" . implode('.', array_map(lcfirst(...), explode('\\', substr($class, strlen($namespace) + 1, -strlen('ViewHelper')))));
                $entries[$name] = [
                    'name' => $name,
                    'class' => $class,
                    'file' => $file,
                    'xmlns' => $isGlobal ? null : sprintf('xmlns:%s="%s"', $prefix, self::uri($namespace)),
                    'summary' => DocComment::ofClassIn($file)->summary(200),
                    'overrides' => array_values(array_diff(isset($entries[$name]) ? [$entries[$name]['class'], ...$entries[$name]['overrides']] : [], [$class])),
                ];
            }
        }
        ksort($entries);
        return $entries;
    }

    /**
     * The prefix that the extension's own templates give the namespace, or else the extension's key.
     *
     * @param list<string> $taken
     */
    private function usualPrefix(string $namespace, string $classFile, array $taken): string
    {
        $key = (string) $this->extensions->ownerOf($classFile);
        $folder = isset($this->extensions->active()[$key]) ? $this->extensions->active()[$key]->getPackagePath() . 'Resources/Private/' : '';
        $pattern = '/xmlns:([\w.]+)=["\']' . preg_quote(self::uri($namespace), '/') . '["\']|{namespace\s+([\w.]+)\s*=\s*' . preg_quote($namespace, '/') . '\s*}/';
        $used = [];
        foreach (is_dir($folder) ? GeneralUtility::getAllFilesAndFoldersInPath([], $folder, 'html', false, 6, 'node_modules') : [] as $template) {
            if (preg_match($pattern, (string) @file_get_contents($template), $match) === 1) {
                $used[] = $match[2] ?? $match[1];
            }
        }
        $counts = array_count_values($used);
        arsort($counts);
        $candidates = [...array_map(strval(...), array_keys($counts)), str_replace('_', '', $key)];
        return array_values(array_diff(array_filter($candidates), $taken))[0] ?? strtolower(str_replace('\\', '.', $namespace));
    }

    private static function uri(string $namespace): string
    {
        return 'http://typo3.org/ns/' . strtr($namespace, '\\', '/');
    }
}
