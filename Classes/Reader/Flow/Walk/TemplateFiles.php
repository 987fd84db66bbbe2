<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Context\Installation;
use DevMcp\Reader\Flow\Renderer\Renderer;
use DevMcp\Reader\Flow\Renderer\ViewPaths;
use DevMcp\Reader\Fluid\View\ViewKind;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Sources;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Opens the files of one walk, and notes which texts it has seen.
 *
 * @internal
 */
#[Exclude]
final class TemplateFiles
{
    /** The trees of a large project would not fit into memory together. */
    private const MOST_KEPT = 1000;

    /** @var array<string, string> by absolute path */
    public array $hashes = [];

    /** @var array<string, TemplateFile> */
    private array $opened = [];

    /** @var array<string, list<string>> */
    private array $found = [];

    public function __construct(
        private readonly Sources $sources,
        private readonly FluidEngine $engine,
        private readonly Installation $installation,
    ) {}

    public static function hashOf(string $text): string
    {
        return hash('xxh128', $text);
    }

    public function open(string $path): TemplateFile
    {
        if (isset($this->opened[$path])) {
            return $this->opened[$path];
        }
        if (count($this->opened) >= self::MOST_KEPT) {
            $this->opened = [];
        }
        $location = $this->installation->locate($path);
        $text = (string) @file_get_contents($path);
        $this->hashes[$path] = self::hashOf($text);
        $source = $this->sources->text($location, Language::Fluid, $text);

        return $this->opened[$path] = TemplateFile::of($source, $location, $this->engine);
    }

    /** @return list<string> the file that wins, and those that it overrides */
    public function find(Renderer $renderer, ViewKind $kind, string $name): array
    {
        $folders = $renderer->paths->foldersOf($kind);
        $key = implode("\0", [$name, $renderer->format(), ...$folders]);

        return $this->found[$key] ??= ViewPaths::find($folders, $name, $renderer->format());
    }

    public function nameOf(string $path): string
    {
        return $this->installation->relative($path);
    }
}
