<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Renderer;

use DevMcp\Bridge\Fluid\TemplateResolver;
use DevMcp\Context\Files;
use DevMcp\Reader\Fluid\View\ViewKind;
use DevMcp\Reader\TypoScript\Node;
use TYPO3\CMS\Core\Utility\ArrayUtility;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The root paths of one view: absolute folders with a slash at their end, the strongest first.
 *
 * @internal
 */
final readonly class ViewPaths
{
    /**
     * @param list<string> $templates
     * @param list<string> $layouts
     * @param list<string> $partials
     * @param bool $isComplete false if there may be others, which are computed
     */
    public function __construct(
        public array $templates,
        public array $layouts,
        public array $partials,
        public bool $isComplete,
    ) {}

    /** @param Node $view a FLUIDTEMPLATE, or the `view` of a plugin */
    public static function configuredIn(Node $view): self
    {
        $folders = [];
        $isComplete = true;
        foreach (['template', 'layout', 'partial'] as $kind) {
            $roots = self::strongestFirst($view->at("{$kind}RootPaths"));
            $roots = array_filter([...$roots, $view->at("{$kind}RootPath")]);
            $folders[$kind] = self::absolute(array_map(strval(...), array_column($roots, 'value')));
            $isComplete = $isComplete && array_sum(array_column($roots, 'size')) === 0;
        }

        return new self($folders['template'], $folders['layout'], $folders['partial'], $isComplete);
    }

    /** @param list<string> $parents folders that hold Layouts/, Partials/ and one for the templates */
    public static function below(array $parents, string $templates, bool $isComplete): self
    {
        $inEach = static fn(string $name): array
            => array_map(static fn(string $parent): string => "$parent$name/", self::absolute($parents));

        return new self($inEach($templates), $inEach('Layouts'), $inEach('Partials'), $isComplete);
    }

    /** @return list<Node> */
    public static function strongestFirst(?Node $roots): array
    {
        return array_reverse(array_values(ArrayUtility::sortArrayWithIntegerKeys($roots?->children() ?? [])));
    }

    /**
     * @param array<string> $paths as they are configured
     * @return list<string>
     */
    public static function absolute(array $paths): array
    {
        $folders = array_filter(array_map(GeneralUtility::getFileAbsFileName(...), $paths));

        return array_values(array_map(static fn(string $folder): string => rtrim($folder, '/') . '/', $folders));
    }

    /**
     * @param list<string> $folders
     * @return list<string> the file that wins, and then those that it overrides
     */
    public static function find(array $folders, string $name, string $format, string $controller = ''): array
    {
        $files = [];
        foreach ($folders as $folder) {
            $file = TemplateResolver::find([$folder], $controller, $name, $format);
            if ($file !== null) {
                $files[] = (string) realpath($file);
            }
        }

        return array_values(array_unique($files));
    }

    /**
     * @param list<string> $folders
     * @param string $pattern a glob, without the format
     * @return list<string> the names that the files which match are asked for by
     */
    public static function namesLike(array $folders, string $pattern, string $format): array
    {
        $names = [];
        foreach ($folders as $folder) {
            foreach (Files::glob($folder, ucfirst($pattern) . ".$format") as $file) {
                $names[] = (string) preg_replace('/(\.fluid)?\.\w+$/', '', substr($file, strlen($folder)));
            }
        }

        return array_values(array_unique($names));
    }

    /** With folders that lose against all of these. */
    public function withFallback(self $weaker): self
    {
        return new self(
            array_values(array_unique([...$this->templates, ...$weaker->templates])),
            array_values(array_unique([...$this->layouts, ...$weaker->layouts])),
            array_values(array_unique([...$this->partials, ...$weaker->partials])),
            $this->isComplete && $weaker->isComplete,
        );
    }

    public function incompleteIf(bool $condition): self
    {
        return new self($this->templates, $this->layouts, $this->partials, $this->isComplete && !$condition);
    }

    /** @return list<string> */
    public function foldersOf(ViewKind $kind): array
    {
        return $kind === ViewKind::Layout ? $this->layouts : $this->partials;
    }
}
