<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Reader\Flow\Renderer\Renderers;
use DevMcp\Reader\Flow\Shape\Facts;
use DevMcp\Reader\Flow\Walk\Ledger;
use DevMcp\Reader\Flow\Walk\TemplateFiles;
use DevMcp\Reader\Flow\Walk\ViewHelperEffects;
use DevMcp\Reader\Flow\Walk\Walk;
use DevMcp\Reader\Source\Sources;

/**
 * Follows the data from whatever renders a template into the template, its layout and its partials.
 *
 * @internal
 */
final class Flow
{
    private ?Survey $survey = null;

    public function __construct(
        private readonly Renderers $renderers,
        private readonly Facts $facts,
        private readonly ViewHelperEffects $effects,
        private readonly Sources $sources,
        private readonly FluidEngine $engine,
        private readonly Installation $installation,
        private readonly Memo $memo,
    ) {}

    public function survey(): Survey
    {
        return $this->survey ??= $this->memo->get(
            [self::class, $this->renderers->key()],
            $this->walkAll(...),
            static fn(Survey $kept): bool => $kept->isCurrent(),
        );
    }

    private function walkAll(): Survey
    {
        $files = new TemplateFiles($this->sources, $this->engine, $this->installation);
        $ledger = new Ledger($this->facts);
        $walk = new Walk($files, $ledger, $this->facts, $this->effects);
        foreach ($this->renderers->all() as $renderer) {
            $walk->start($renderer);
        }

        return Survey::of($ledger, $files, $this->memo->packer());
    }
}
