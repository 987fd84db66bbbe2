<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Bridge\Fluid\RenderStack;
use DevMcp\Bridge\Fluid\RenderStep;
use DevMcp\Bridge\Fluid\TemplateWatch;
use DevMcp\Context\Installation;
use DevMcp\Context\Location;
use DevMcp\Reader\Fluid\Fault\TemplateFaults;
use DevMcp\Reader\Fluid\Node\Variable;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;
use DevMcp\Reader\Source\Sources;
use TYPO3Fluid\Fluid\View\AbstractTemplateView;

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
        $innermost = null;
        foreach ($this->places(self::firstCause($error)) as $place) {
            if ($this->isOwn($place)) {
                return $place;
            }
            $innermost ??= $place;
        }

        return $innermost;
    }

    /** The place in one of the project's templates, if none of its PHP lies between that and the throw. */
    public function culprit(\Throwable $error): ?Location
    {
        $cause = self::firstCause($error);
        foreach ([['file' => $cause->getFile()], ...$cause->getTrace()] as $frame) {
            if (is_a($frame['class'] ?? '', AbstractTemplateView::class, true)) {
                break;
            }
            $file = $frame['file'] ?? '';
            if (is_file($file) && !$this->installation->isThirdParty($file)) {
                return null;
            }
        }
        foreach ($this->places($cause) as $innermost) {
            return $this->isOwn($innermost) ? $innermost : null;
        }

        return null;
    }

    private function isOwn(Location $place): bool
    {
        return !$this->installation->isThirdParty($this->installation->absolute($place->name));
    }

    private static function firstCause(\Throwable $error): \Throwable
    {
        while ($error->getPrevious() !== null) {
            $error = $error->getPrevious();
        }

        return $error;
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
        foreach ($source->nodes(Variable::class) as $variable) {
            // Each access to that path fails alike, so the first is as good as any.
            if ($variable->path === $step->variable) {
                return $variable->line;
            }
        }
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
