<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Bridge\Major\LabelSystem;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Reference\ExtensionPaths;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Thing;
use DevMcp\Runtime\Native\Core;

/**
 * The labels in the XLIFF files of all extensions.
 *
 * @implements Catalog<Label>
 *
 * @internal
 */
final readonly class LabelCatalog implements Catalog
{
    private const HOMES = ['Resources/Private/Language', 'Configuration/Sets', 'ContentBlocks'];

    /** @param LabelSystem|null $system null while TYPO3 is down */
    public function __construct(
        private Folders $folders,
        private XliffFiles $xliff,
        private Installation $installation,
        private ?LabelSystem $system,
    ) {}

    public function itemClass(): string
    {
        return Label::class;
    }

    public function things(): iterable
    {
        foreach ($this->folders->all() as $extension => $folder) {
            foreach ($this->filesOf($extension, $folder) as $file) {
                yield from $this->labelsIn($file);
            }
        }
    }

    /** @return iterable<LabelFile> */
    private function filesOf(string $extension, string $folder): iterable
    {
        $paths = [];
        foreach (self::HOMES as $home) {
            array_push($paths, ...Files::below("$folder/$home", '/\.xlf$/'));
        }
        $domains = $this->system?->domainsOf($extension) ?? [];
        foreach ($paths as $path) {
            if (Xliff::originalOf($path) !== null) {
                continue;
            }
            $resource = "EXT:$extension" . substr($path, strlen($folder));
            $translations = $this->installation->isOwn($path) ? $this->translationsOf($path, $paths) : [];

            yield new LabelFile($extension, $path, $resource, $domains[$resource] ?? null, $translations);
        }
    }

    /**
     * @param list<string> $paths
     * @return array<string, array<string, string>> by language and key
     */
    private function translationsOf(string $original, array $paths): array
    {
        $translations = [];
        foreach ($paths as $path) {
            if (Xliff::originalOf($path) === $original) {
                $language = explode('.', basename($path))[0];
                $translations[$language] = $this->xliff->targetsOf($path);
            }
        }

        return $translations;
    }

    /** @return iterable<Thing<Label>> an overridden label with the text and the place of the override */
    private function labelsIn(LabelFile $file): iterable
    {
        $things = [];
        foreach ([$file->path, ...$this->overridesOf($file)] as $path) {
            $shownPath = $this->installation->relative($path);
            foreach ($this->xliff->unitsOf($path) as $unit) {
                if (!$unit->isDeprecated) {
                    $things[$unit->id] = self::thing($file, $unit, $shownPath);
                }
            }
        }

        return $things;
    }

    /** @return list<string> absolute */
    private function overridesOf(LabelFile $file): array
    {
        return ExtensionPaths::existingFiles($this->system?->overridesOf($file->resource, 'default') ?? []);
    }

    /** @return Thing<Label> */
    private static function thing(LabelFile $file, XliffUnit $unit, string $shownPath): Thing
    {
        $references = $file->referencesTo($unit->id);
        $text = trim((string) preg_replace('/\s+/', ' ', $unit->source));
        $label = new Label(
            reference: $references[0],
            resource: $file->resource,
            key: $unit->id,
            text: Core::shorten($text, Label::MOST_BYTES),
            file: $shownPath,
            line: $unit->line,
            missingIn: $file->languagesWithout($unit->id),
        );

        return new Thing($label, [...$references, $unit->id], $text, $unit->id, [$file->extension]);
    }
}
