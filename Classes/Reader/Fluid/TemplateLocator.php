<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Answer\Miss;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Context\Installation;
use DevMcp\Reader\Fluid\View\ViewFiles;
use DevMcp\Reader\Source\Language;
use DevMcp\Runtime\Native\Core;

/**
 * Finds the template that someone names by its path.
 *
 * @internal
 */
final readonly class TemplateLocator
{
    public function __construct(
        private Installation $installation,
        private Extensions $extensions,
        private ViewFiles $files,
    ) {}

    /**
     * @param string $path from the project's root, absolute, or beginning with EXT:
     * @return string from the project's root
     * @throws Miss
     */
    public function nameOf(string $path): string
    {
        $absolute = preg_match('#^EXT:(\w+)/(.*)$#s', $path, $parts) === 1
            ? ($this->extensions->folderOf($parts[1]) ?? "\0") . $parts[2]
            : $this->installation->absolute($path);
        $file = str_contains($absolute, "\0") ? '' : (string) realpath($absolute);
        $isInProject = str_starts_with($file, $this->installation->project->root . '/')
            || ($file !== '' && $this->extensions->ownerOf($file) !== null);
        $mayBeTemplate = Language::ofFile($file) === Language::Fluid || str_ends_with($file, '.html');
        if ($isInProject && is_file($file) && $mayBeTemplate) {
            return $this->installation->relative($file);
        }
        $shown = Core::shorten($path, 300);
        $names = array_map($this->installation->relative(...), $this->files->all());
        $advice = 'Give its path from the root of the project, or as EXT:key/path.';

        throw new Miss("There is no template \"$shown\". $advice", $shown, $names);
    }
}
