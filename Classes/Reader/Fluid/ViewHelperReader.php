<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Fluid\NamespaceImport;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\DocComment;
use DevMcp\Reader\Code\Places;

/**
 * Reads a ViewHelper's comment, and asks it for its arguments as Fluid's parser does.
 *
 * @internal
 */
final readonly class ViewHelperReader
{
    public function __construct(
        private FluidEngine $engine,
        private Extensions $extensions,
        private Places $places,
        private Installation $installation,
        private Memo $memo,
    ) {}

    public function detailsOf(IndexEntry $viewHelper): ViewHelperDetails
    {
        if ($viewHelper->isComponent) {
            return $this->detailsOfComponent($viewHelper);
        }

        return $this->memo->get([self::class, $viewHelper->class], function () use ($viewHelper): ViewHelperDetails {
            $comment = DocComment::ofClassIn($viewHelper->file);

            return new ViewHelperDetails(
                $this->extensions->ownerOf($viewHelper->file),
                $this->places->locateClass($viewHelper->class),
                $comment->summary(600),
                $comment->deprecation(),
                $this->engine->viewHelpers()->signatureOfClass($viewHelper->class),
            );
        });
    }

    /** It is not kept, since its arguments stand in a template. */
    private function detailsOfComponent(IndexEntry $component): ViewHelperDetails
    {
        $import = new NamespaceImport(explode(':', $component->name)[0], $component->class);

        return new ViewHelperDetails(
            $this->extensions->ownerOf($component->file),
            $this->installation->locate($component->file),
            $component->summary,
            null,
            $this->engine->viewHelpers([$import])->signature($component->name),
        );
    }
}
