<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Fluid;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3Fluid\Fluid\Core\Parser\TemplateParser;
use TYPO3Fluid\Fluid\Core\Rendering\RenderingContextInterface;
use TYPO3Fluid\Fluid\Core\Variables\VariableProviderInterface;
use TYPO3Fluid\Fluid\Core\ViewHelper\ViewHelperInvoker;
use TYPO3Fluid\Fluid\View\AbstractTemplateView;

/**
 * What Fluid was rendering when an exception was thrown. A trace has only compiled code, or none, so the files are
 * read from the arguments of its frames.
 *
 * @internal
 */
#[Exclude]
final class RenderStack
{
    /** @var list<RenderStep> */
    private array $steps = [];

    private ?ResolvedFiles $files = null;
    private ?string $viewHelper = null;
    private ?string $partial = null;
    private ?string $variable = null;
    private bool $isInSection = false;

    /** @return list<RenderStep> from the inside out */
    public static function of(\Throwable $error): array
    {
        $stack = new self();
        foreach ($error->getTrace() as $frame) {
            $stack->read($frame['class'] ?? '', $frame['function'], $frame['args'] ?? []);
        }

        return $stack->steps;
    }

    /** @param array<mixed> $arguments */
    private function read(string $class, string $method, array $arguments): void
    {
        foreach ($arguments as $argument) {
            if ($argument instanceof RenderingContextInterface) {
                $this->files = ResolvedFiles::of($argument->getTemplatePaths());
            }
        }
        if ($class === TemplateParser::class && $method === 'parse') {
            $this->steps[] = new RenderStep(null);
        } elseif ($class === ViewHelperInvoker::class && $method === 'invoke') {
            $this->viewHelper ??= is_object($arguments[0]) ? $arguments[0]::class : $arguments[0];
        } elseif ($method === 'getByPath' && is_a($class, VariableProviderInterface::class, true)) {
            $this->variable = $arguments[0] ?? null;
        } elseif ($class === AbstractTemplateView::class) {
            $this->readView($method, $arguments);
        }
    }

    /** @param array<mixed> $arguments */
    private function readView(string $method, array $arguments): void
    {
        if ($method === 'renderSection') {
            $this->isInSection = true;
        } elseif ($method === 'renderPartial') {
            $this->leave($this->files?->partial($arguments[0]));
            $this->partial = $arguments[0];
        } elseif ($method === 'render') {
            // With a layout, only the sections of a template are rendered.
            $layout = $this->isInSection ? null : $this->files?->layout();
            $this->leave($layout ?? $this->files?->template());
        }
    }

    private function leave(?string $file): void
    {
        if ($file !== null) {
            $this->steps[] = new RenderStep($file, $this->viewHelper, $this->partial, $this->variable);
        }
        $this->viewHelper = null;
        $this->partial = null;
        $this->variable = null;
        $this->isInSection = false;
    }
}
