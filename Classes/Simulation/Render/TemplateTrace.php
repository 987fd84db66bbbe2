<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Bridge\Fluid\RenderStack;
use DevMcp\Bridge\Fluid\RenderStep;
use DevMcp\Bridge\Fluid\TemplateWatch;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Fluid\Fault\TemplateFaults;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;

/**
 * The place in a template at which an exception was thrown.
 *
 * @internal
 */
final readonly class TemplateTrace
{
    public function __construct(
        private TemplateWatch $watch,
        private TemplateFaults $faults,
        private Sources $sources,
        private Installation $installation,
    ) {}

    /** In the innermost of the project's own templates, or else in the innermost. */
    public function locate(\Throwable $error): ?Location
    {
        while ($error->getPrevious() !== null) {
            $error = $error->getPrevious();
        }
        $innermost = null;
        foreach ($this->places($error) as $place) {
            if (!$this->installation->isThirdParty($this->installation->absolute($place->name))) {
                return $place;
            }
            $innermost ??= $place;
        }

        return $innermost;
    }

    /** @return iterable<Location> from the inside out */
    private function places(\Throwable $error): iterable
    {
        foreach (RenderStack::of($error) as $step) {
            if ($step->file === null) {
                yield from $this->faultsOfNewestTemplates();
            } else {
                $source = $this->open($step->file);

                yield $source->at(self::lineOf($step, $source));
            }
        }
    }

    /** @return iterable<Location> */
    private function faultsOfNewestTemplates(): iterable
    {
        foreach (array_reverse($this->watch->files()) as $file) {
            $source = $this->open($file);
            $faults = $this->faults->in($source);
            if ($faults !== []) {
                yield $source->at($faults[0]->line);
            }
        }
    }

    /** What Fluid has rendered is a template, whatever its path suggests. */
    private function open(string $file): Source
    {
        $text = (string) file_get_contents($file);

        return $this->sources->text($this->installation->locate($file), Language::Fluid, $text);
    }

    /** Only where there is no doubt. */
    private static function lineOf(RenderStep $step, Source $source): ?int
    {
        $lines = [];
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if (self::couldBe($call, $step)) {
                $lines[$call->line] = $call->line;
            }
        }

        return count($lines) === 1 ? reset($lines) : null;
    }

    private static function couldBe(ViewHelperCall $call, RenderStep $step): bool
    {
        if ($step->partial !== null) {
            return $call->literal('partial') === $step->partial;
        }
        $path = (string) preg_replace('/^.*\\\\ViewHelpers\\\\|ViewHelper$/', '', (string) $step->viewHelper);

        return strcasecmp($call->name, $call->prefix() . ':' . strtr($path, '\\', '.')) === 0;
    }
}
