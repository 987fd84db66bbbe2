<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Shape\Declarations;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * What may stand in a preset of the rich text editor. CKEditor's own options are read by JavaScript, so of those only
 * the ones are known that TYPO3's PHP reads or its presets use, and the positions are open.
 *
 * @phpstan-import-type Below from Shape
 *
 * @internal
 */
final class RichTextShapes extends ShapeSource
{
    private const READERS = 'Richtext|RichTextElement|CKEditor5Migrator|BrowseLinksController|RteHtmlParser';

    private ?Shape $top = null;

    public function __construct(
        private readonly Readers $readers,
        private readonly Declarations $declarations,
        private readonly Extensions $extensions,
        private readonly SiteShapes $sites,
    ) {}

    public function language(): string
    {
        return 'rte';
    }

    public function top(): Shape
    {
        if ($this->top !== null) {
            return $this->top;
        }
        $editorKeys = $this->readers->named('config externalPlugins', self::READERS);
        $options = $this->readers->named('imports editor processing buttons', self::READERS . '|YamlFileLoader')
            + $this->readers->under(['thisConfig'], self::READERS);

        return $this->top = self::open('A preset', $options, [
            'imports' => $this->sites->imports(),
            'editor' => self::open('The editor of a preset', $editorKeys, ['config' => $this->editorConfig()]),
            'processing' => $this->processing(),
        ]);
    }

    private function editorConfig(): Shape
    {
        $options = $this->readers->under(['config'], 'CKEditor5Migrator') + $this->usedAt('editor', 'config');
        $below = [];
        foreach (array_keys($options) as $name) {
            $inner = $this->readers->under([$name], 'CKEditor5Migrator') + $this->usedAt('editor', 'config', $name);
            // Each plugin has its own idea of its options, so their levels are not compared with ours.
            $below[$name] = self::open("editor.config.$name", $inner, [Shape::ANY => static fn(): ?Shape => null]);
        }

        return self::open('editor.config', $options, $below + [Shape::ANY => static fn(): ?Shape => null]);
    }

    private function processing(): Shape
    {
        $parserKeys = $this->readers->under(['TSconfig', 'HTMLparser_db.'], 'HtmlParser|RteHtmlParser')
            + $this->readers->named('htmlSanitize', self::READERS)
            + $this->usedAt('processing', 'HTMLparser_db');
        $parser = self::open('An HTML parser', $parserKeys, [Shape::ANY => static fn(): ?Shape => null]);
        $options = $this->readers->under(['procOptions'], self::READERS)
            + $this->readers->named('entryHTMLparser_db exitHTMLparser_db entryHTMLparser_rte exitHTMLparser_rte');
        $parsers = array_fill_keys(preg_grep('/HTMLparser_/', array_keys($options)) ?: [], $parser);

        return self::open('The processing of a preset', $options, $parsers);
    }

    /** @return array<string, Option> the keys that TYPO3's own presets have there */
    private function usedAt(string ...$path): array
    {
        $folder = $this->extensions->folderOf('rte_ckeditor');
        if ($folder === null) {
            return [];
        }
        $options = [];
        foreach (['Full', 'Editor/Base', 'Editor/Plugins', 'Processing'] as $name) {
            $file = $folder . "Configuration/RTE/$name.yaml";
            $entries = is_file($file) ? $this->declarations->inYaml($file)->allAt(...[...$path, '*']) : [];
            $options += $this->declarations->toOptions($file, $entries);
        }

        return $options;
    }

    /**
     * @param array<string, Option> $options
     * @param Below $below
     */
    private static function open(string $position, array $options, array $below): Shape
    {
        return new Shape($position, $options, $below, tolerance: Tolerance::Open);
    }
}
