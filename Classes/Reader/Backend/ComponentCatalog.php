<?php

declare(strict_types=1);

namespace DevMcp\Reader\Backend;

use DevMcp\Context\Installation;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Catalog;
use DevMcp\Reader\Search\Synonyms;
use DevMcp\Reader\Search\Thing;
use DevMcp\Runtime\Failure;

/**
 * The backend's CSS classes and custom elements, from the files of the installed version.
 *
 * @implements Catalog<Component>
 *
 * @internal
 */
final readonly class ComponentCatalog implements Catalog
{
    public function __construct(private Folders $folders, private Installation $installation) {}

    public function itemClass(): string
    {
        return Component::class;
    }

    public function things(): iterable
    {
        $synonyms = Synonyms::of('components');
        $backend = $this->folders->all()['backend'] ?? throw new Failure('EXT:backend is not installed.');
        foreach (CssClasses::in("$backend/Resources/Public/Css/backend.css") as $class) {
            yield new Thing($class, [$class->name, ".$class->name"], $class->name, $synonyms->for($class->name));
        }
        foreach ($this->elements() as $name => $element) {
            $title = (string) preg_replace('/^typo3-(backend-)?/', '', $name);

            yield new Thing($element, [$name, "<$name>"], $title, $synonyms->for($name) . ' element');
        }
    }

    /**
     * Only those of TYPO3's own extensions, since the server does not watch scripts.
     *
     * @return array<string, Component> by name
     */
    private function elements(): array
    {
        $homeOfCore = dirname((string) realpath($this->installation->project->corePath()));
        $elements = [];
        foreach ($this->folders->all() as $extension => $folder) {
            if (dirname($folder) === $homeOfCore) {
                $elements = [...$elements, ...CustomElements::of($extension, $folder)];
            }
        }

        return $elements;
    }
}
