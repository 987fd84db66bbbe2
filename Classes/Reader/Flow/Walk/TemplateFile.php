<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Walk;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Fluid\ViewHelpers;
use DevMcp\Context\Location;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\Template;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Source;

/**
 * The parts of a template, a layout or a partial that a walk starts from.
 *
 * @internal
 */
final readonly class TemplateFile
{
    /**
     * @param list<Part> $parts
     * @param array<ViewHelperCall> $sections by name
     * @param array<ViewHelperCall> $arguments each `f:argument`, by the name that it declares
     */
    private function __construct(
        public Location $location,
        public array $parts,
        public ViewHelpers $viewHelpers,
        public ?ViewHelperCall $layout,
        public array $sections,
        public array $arguments,
    ) {}

    public static function of(Source $source, Location $location, FluidEngine $engine): self
    {
        $named = ['f:layout' => [], 'f:section' => [], 'f:argument' => []];
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if (isset($named[$call->name])) {
                $named[$call->name][(string) $call->literal('name')] = $call;
            }
        }
        $template = Template::of($source);

        return new self(
            $location,
            $template->children,
            $engine->viewHelpers($template->imports),
            array_pop($named['f:layout']),
            $named['f:section'],
            $named['f:argument'],
        );
    }
}
