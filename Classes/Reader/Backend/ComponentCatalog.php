<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Reader\Source\File;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * The backend's CSS classes and custom elements, and the styleguide's markup, from the files of the installed version.
 *
 * @phpstan-import-type Thing from Lookup
 *
 * @internal
 */
final readonly class ComponentCatalog
{
    /** As compiled from a decorator, or by hand. */
    private const ELEMENT = '/(?|\[\w+\("([a-z]\w*(?:-\w+)+)"\)\],([\w$]+)\)|customElements\.define\(["\']([a-z]\w*(?:-\w+)+)["\'], *([\w$]+))/';

    public function __construct(private Folders $folders, private Installation $installation) {}

    /** @return iterable<Thing> */
    public function things(): iterable
    {
        $synonyms = Lookup::synonyms('components');
        foreach ([...$this->classes(), ...$this->elements()] as $row) {
            $isElement = $row['kind'] === 'element';
            $title = $isElement ? (string) preg_replace('/^typo3-(backend-)?/', '', $row['name']) : $row['name'];
            $names = [$row['name'], $isElement ? "<$row[name]>" : ".$row[name]"];
            yield ['names' => $names, 'title' => $title, 'body' => $synonyms($row['name']) . ($isElement ? ' element' : ''), 'data' => $row];
        }
    }

    /** @return iterable<Thing> none unless EXT:styleguide is installed */
    public function examples(): iterable
    {
        $folder = $this->folders->all()['styleguide'] ?? null;
        foreach ($folder === null ? [] : Files::below("$folder/Resources/Private/Templates", '/\.html$/') as $path) {
            $file = new File($path, $this->installation->relative($path), 'html');
            foreach ($file->matches('#<sg:example\b[^>]*>\R*(.*?)\s*</sg:example>#s') as $at => [, $markup]) {
                $markup = (string) preg_replace('/^ {0,' . strspn($markup, ' ') . '}/m', '', $markup);
                preg_match_all('/\bclass="([^"]*)"|<(\w+-[\w-]+)/', $markup, $used);
                $groups = preg_split('/\s+/', implode(' ', [...$used[1], ...$used[2]]), flags: PREG_SPLIT_NO_EMPTY) ?: [];
                yield ['names' => [], 'title' => explode('.', basename($path))[0], 'body' => implode(' ', $groups), 'groups' => $groups, 'data' => ['markup' => Core::shorten($markup, 1500), 'markupAt' => $at]];
            }
        }
    }

    /** @return list<array{name: string, kind: string, detail: string, source: string}> */
    private function classes(): array
    {
        $css = (string) file_get_contents(($this->folders->all()['backend'] ?? throw new Failure('EXT:backend is not installed.')) . '/Resources/Public/Css/backend.css');
        // Dots also stand in comments, texts, addresses and attribute selectors.
        preg_match_all('/([^{};]++)\{(?=([^{}]*+))/', (string) preg_replace('~/\*.*?\*/|"(?:[^"\\\\]++|\\\\.)*+"|\'[^\']*+\'|url\([^"\')]*\)|\[[^]"\']*\]~s', '""', $css), $rules, PREG_SET_ORDER);
        $details = [];
        foreach ($rules as [, $selectors, $declarations]) {
            $selectors = trim($selectors, "\" \t\r\n");
            preg_match_all('/\.(-?[a-zA-Z_][\w-]*+)(?!\\\\)/', str_starts_with($selectors, '@') ? '' : $selectors, $names);
            foreach ($names[1] as $name) {
                $isAlone = ($details[$name] ?? '') === '' && in_array(".$name", array_map(trim(...), explode(',', $selectors)), true);
                $details[$name] = $isAlone ? self::gist($declarations) : $details[$name] ?? '';
            }
        }

        return array_map(static fn(string $name, string $detail): array => ['name' => $name, 'kind' => 'class', 'detail' => $detail, 'source' => 'backend.css'], array_keys($details), $details);
    }

    /**
     * Only those of TYPO3's own extensions, since the server does not watch scripts.
     *
     * @return list<array{name: string, kind: string, detail: string, source: string}>
     */
    private function elements(): array
    {
        $rows = [];
        $core = dirname((string) realpath($this->installation->project->corePath()));
        foreach (array_filter($this->folders->all(), static fn(string $folder): bool => dirname($folder) === $core) as $extension => $folder) {
            foreach (Files::below($home = "$folder/Resources/Public/JavaScript/", '#^(?!.*/Contrib/).*\.js$#') as $file) {
                preg_match_all(self::ELEMENT, $code = (string) file_get_contents($file), $elements, PREG_SET_ORDER);
                foreach ($elements as [, $name, $class]) {
                    $module = '@typo3/' . strtr($extension, '_', '-') . '/' . ltrim(substr($file, strlen($home) - 1), '/');
                    $rows[$name] = ['name' => $name, 'kind' => 'element', 'detail' => 'attributes: ' . (self::attributes($code, $class) ?: 'none declared'), 'source' => $module];
                }
            }
        }

        return array_values($rows);
    }

    private static function attributes(string $code, string $class): string
    {
        preg_match_all('/\[\w+\(\{([^\]]*)\}\)\],' . preg_quote($class, '/') . '\.prototype,"(\w+)"/', $code, $properties, PREG_SET_ORDER);
        $name = static fn(array $property): string => preg_match('/attribute:"([\w-]+)"/', $property[1], $given) === 1 ? $given[1] : strtolower($property[2]);

        return implode(', ', array_map($name, array_filter($properties, static fn(array $property): bool => preg_match('/attribute:!1|^(context|slot):/', $property[1]) !== 1)));
    }

    /** The first few plain declarations. */
    private static function gist(string $declarations): string
    {
        return implode(';', array_slice(preg_grep('/^[a-z][\w-]*:[^("]{1,30}$/', array_map(trim(...), explode(';', $declarations))) ?: [], 0, 3));
    }
}
