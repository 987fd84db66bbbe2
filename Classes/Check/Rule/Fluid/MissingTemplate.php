<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Fluid;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Fluid\View\PageViews;
use DevMcp\Reader\Fluid\View\ViewFiles;
use DevMcp\Reader\Fluid\View\Views;

/**
 * @internal
 */
final readonly class MissingTemplate implements ProjectRule
{
    public function __construct(private Views $views, private PageViews $pageViews, private ViewFiles $files) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'fluid-template',
            group: Group::Fluid,
            level: Level::Error,
            summary: 'The template that a FLUIDTEMPLATE names, or that a PAGEVIEW needs for a backend layout in '
                . 'use, does not exist.',
            reason: 'The page or the content element shows an exception in its place.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->views->missingTemplates() as $missing) {
            yield new Problem(
                $missing->at,
                "The template $missing->name of $missing->object is in none of the root paths.",
                $this->fix($missing->name),
            );
        }
        foreach ($this->pageViews->missingTemplates() as $missing) {
            yield new Problem(
                $missing->at,
                "The page $missing->page has the layout $missing->layout, "
                    . "but no path of $missing->object has Pages/$missing->name.html.",
                'Create it, or choose another backend layout.',
            );
        }
    }

    private function fix(string $name): string
    {
        $elsewhere = $this->files->firstNamed($name);
        if ($elsewhere === null) {
            return "Create $name.html in one of them, or write the name of a file that is there.";
        }

        return "$elsewhere exists. Add its folder to templateRootPaths.";
    }
}
