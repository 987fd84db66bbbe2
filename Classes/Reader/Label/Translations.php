<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Bridge\Major\LabelSystem;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Reference\ExtensionPaths;
use DevMcp\Runtime\Native\Core;

/**
 * The text of a label in another language: from an override, the extension's own file, or else a language pack.
 *
 * @internal
 */
final class Translations
{
    /** @var array<string, string>|null by extension key */
    private ?array $extensionFolders = null;

    /** @param LabelSystem|null $system null while TYPO3 is down */
    public function __construct(
        private readonly Folders $folders,
        private readonly XliffFiles $xliff,
        private readonly Installation $installation,
        private readonly ?LabelSystem $system,
    ) {}

    /** @param string $language such as de or pt_BR */
    public function of(Label $label, string $language): ?string
    {
        $codes = [$language, strtr($language, '-', '_'), strtr($language, '_', '-'), substr($language, 0, 2)];
        foreach (array_unique($codes) as $code) {
            foreach (array_filter($this->filesFor($label->resource, $code), is_file(...)) as $file) {
                $text = $this->xliff->targetsOf($file)[$label->key] ?? null;
                if ($text !== null) {
                    return Core::shorten($text, Label::MOST_BYTES);
                }
            }
        }

        return null;
    }

    /** @return list<string> where a translation may lie, the one that wins first */
    private function filesFor(string $resource, string $code): array
    {
        $files = [];
        $overrides = ExtensionPaths::existingFiles($this->system?->overridesOf($resource, $code) ?? []);
        foreach (array_reverse($overrides) as $override) {
            array_push($files, Xliff::translationOf($override, $code), $override);
        }
        [$extension, $path] = explode('/', substr($resource, strlen('EXT:')), 2);
        $this->extensionFolders ??= $this->folders->all();
        $files[] = Xliff::translationOf($this->extensionFolders[$extension] . "/$path", $code);
        $files[] = Xliff::translationOf($this->languagePacks() . "/$code/$extension/$path", $code);

        return $files;
    }

    private function languagePacks(): string
    {
        $project = $this->installation->project;

        return $project->vendor === null ? "$project->config/l10n" : "$project->var/labels";
    }
}
