<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Context\Location;

/**
 * A place that names a file or folder of an extension.
 *
 * @internal
 */
final readonly class PathUse
{
    /**
     * @param string $path below the extension; of a path that is computed, only the folder
     * @param bool $isGuarded whether the code has first asked what is installed
     * @param string|null $option what the path is the value of
     */
    public function __construct(
        public string $extension,
        public string $path,
        public Location $at,
        public bool $isGuarded,
        public ?string $option = null,
        public Need $need = Need::Certain,
    ) {}

    public function name(): string
    {
        return "EXT:$this->extension/$this->path";
    }

    public function isFolder(): bool
    {
        return pathinfo($this->path, PATHINFO_EXTENSION) === '';
    }

    /** The picture beside the label of an item, which can be chosen without it. */
    public function isIconOfItem(): bool
    {
        return $this->option === 'icon' && str_contains($this->at->name, '/Configuration/TCA/');
    }

    /** Whether it is one of the folders in which a view looks for templates. In PHP often only its name tells. */
    public function isRootPath(): bool
    {
        $isInRootPaths = preg_match('/rootpath|(^|\.)paths\.\d+$/i', (string) $this->option) === 1;
        $isNamedLikeOne = preg_match('~/(Templates|Partials|Layouts)(/|$)~', $this->path) === 1;

        return $this->isFolder() && ($isInRootPaths || $isNamedLikeOne);
    }
}
