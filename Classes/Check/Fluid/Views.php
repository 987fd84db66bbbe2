<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Fluid\Templates;
use DevMcp\Reader\TypoScript\Compiled;
use DevMcp\Reader\TypoScript\Node;
use DevMcp\Reader\TypoScript\Setups;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Where templates, partials and layouts are looked for, as far as TypoScript tells.
 *
 * @phpstan-type Survey array{roots: array<string, array{partial: list<string>, layout: list<string>}>, missing: list<Finding>}
 *
 * @internal
 */
final class Views
{
    /** @var list<Survey>|null */
    private ?array $surveys = null;

    public function __construct(
        private readonly Setups $setups,
        private readonly Templates $templates,
        private readonly Extensions $extensions,
        private readonly Installation $installation,
        private readonly Memo $memo,
    ) {}

    /** @return list<Finding> */
    public function missingTemplates(): array
    {
        return array_merge(...array_column($this->surveys(), 'missing'));
    }

    /** @return list<string>|null null unless a FLUIDTEMPLATE names this very file */
    public function rootsOf(string $file, string $kind): ?array
    {
        $known = array_column(array_column($this->surveys(), 'roots'), $this->installation->relative($file));

        return $known === [] ? null : array_merge(...array_column($known, $kind));
    }

    /** @return list<string> the files of any extension that this name could mean */
    public function named(string $name): array
    {
        return array_values(preg_grep('#/(' . preg_quote($name, '#') . '|' . preg_quote(ucfirst($name), '#') . ')((\.fluid)?\.\w+)?$#D', $this->all()) ?: []);
    }

    /** @return list<string> */
    public function namesIn(string $kind): array
    {
        return array_values(array_unique(preg_filter("#^.*/{$kind}s/(.*?)(\\.fluid)?\\.\\w+$#i", '$1', $this->all())));
    }

    /** @return list<string> */
    private function all(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $files = [];
            foreach ($this->extensions->active() as $package) {
                foreach (array_filter([$package->getPackagePath() . 'Resources/Private/', $package->getPackagePath() . 'ContentBlocks/'], is_dir(...)) as $folder) {
                    $files[] = GeneralUtility::getAllFilesAndFoldersInPath([], realpath($folder) . '/', 'html,txt,xml,json,ical', false, 12, 'node_modules');
                }
            }

            return array_values(array_merge(...$files));
        });
    }

    /** @return list<Survey> */
    private function surveys(): array
    {
        return $this->surveys ??= array_map(
            fn(Compiled $setup): array => $this->memo->get([__METHOD__, $setup->key], fn(): array => $this->survey($setup)),
            array_column($this->setups->all(), 1),
        );
    }

    /** @return Survey */
    private function survey(Compiled $setup): array
    {
        $survey = ['roots' => [], 'missing' => []];
        foreach ($setup->root->values() as $path => $node) {
            // Those under lib are often only patterns for others.
            if (substr_count($path, '.') > 2 || $path === 'lib.contentElement' || str_starts_with($path, 'plugin.') || !in_array($setup->typeOf($node), ['FLUIDTEMPLATE', 'EXTBASEPLUGIN'], true)) {
                continue;
            }
            [$resolved] = $setup->find($path);
            foreach ($this->templates->of($setup, $path) as $row) {
                $isPlugin = str_contains($row['for'], '/') && $row['at'] === null;
                if ($row['status'] === 'missing in every root path' && !$isPlugin) {
                    $fix = $this->named($row['for']) === [] ? 'Create it, or correct the name.' : $this->named($row['for'])[0] . ' exists. Add its folder to templateRootPaths.';
                    $survey['missing'][] = Finding::error('fluid-template', $row['at'], "The template $row[for] of $path is in none of the root paths.", $fix);
                } elseif ($row['status'] === 'wins' && $resolved->at('templateName')?->value === $row['for'] && $resolved->at('partialRootPath') === null && $resolved->at('layoutRootPath') === null) {
                    $roots = static fn(string $kind): array => [...$survey['roots'][$row['file']][$kind] ?? [], ...self::roots($resolved, $kind)];
                    $survey['roots'][$row['file']] = ['partial' => $roots('partial'), 'layout' => $roots('layout')];
                }
            }
        }

        return $survey;
    }

    /** @return list<string> */
    private static function roots(Node $object, string $kind): array
    {
        $folder = static fn(Node $root): string => GeneralUtility::getFileAbsFileName((string) $root->value);

        return array_values(array_filter(array_map($folder, $object->at("{$kind}RootPaths")?->children() ?? [])));
    }
}
