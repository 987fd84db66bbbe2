<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Render;

use DevMcp\Context\Installation;
use DevMcp\Reader\Fluid\TemplateLinter;
use TYPO3Fluid\Fluid\Core\Parser\TemplateParser;
use TYPO3Fluid\Fluid\Core\Rendering\RenderingContextInterface;
use TYPO3Fluid\Fluid\Core\ViewHelper\ViewHelperInvoker;
use TYPO3Fluid\Fluid\View\AbstractTemplateView;

/**
 * The templates that were being rendered when an exception was thrown. A trace has only compiled code, or
 * none, so they are read from the arguments of its frames.
 *
 * @internal
 */
final readonly class TemplateTrace
{
    public function __construct(private TemplateWatch $watch, private TemplateLinter $linter, private Installation $installation) {}

    /** The innermost of the project's own, or else the innermost. */
    public function placeOf(\Throwable $error): ?string
    {
        $innermost = null;
        for ($chain = []; $error !== null; $error = $error->getPrevious()) {
            array_unshift($chain, $error);
        }
        foreach ($this->places($chain[0]) as [$file, $line]) {
            $place = rtrim($this->installation->relative($file) . ":$line", ':');
            if (!$this->installation->isThirdParty((string) realpath($file))) {
                return $place;
            }
            $innermost ??= $place;
        }

        return $innermost;
    }

    /** @return iterable<array{string, ?int}> from the inside out */
    private function places(\Throwable $error): iterable
    {
        [$files, $needle, $isInSection] = [[], null, false];
        foreach ($error->getTrace() as $frame) {
            [$class, $function, $arguments] = [$frame['class'] ?? '', $frame['function'], $frame['args'] ?? []];
            foreach (array_filter($arguments, static fn(mixed $each): bool => $each instanceof RenderingContextInterface) as $context) {
                $files = TemplateWatch::resolved($context->getTemplatePaths());
            }
            if ($class === TemplateParser::class && $function === 'parse') {
                // The parser has changed the source in its argument, but the file is the newest that does not parse.
                foreach (array_reverse($this->watch->files()) as $file) {
                    yield from array_map(static fn(array $error): array => [$file, $error['line']], array_slice($this->linter->errors((string) file_get_contents($file)), 0, 1));
                }
            } elseif ($class === ViewHelperInvoker::class && $function === 'invoke') {
                $needle ??= self::callOf(is_object($arguments[0]) ? $arguments[0]::class : $arguments[0]);
            } elseif ($class === AbstractTemplateView::class && $function === 'renderSection') {
                $isInSection = true;
            } elseif ($class === AbstractTemplateView::class && in_array($function, ['render', 'renderPartial'], true)) {
                $candidates = $function === 'renderPartial'
                    ? array_filter($files['partials'] ?? [], static fn(string $key): bool => preg_replace('/\.\w+$/', '', $key) === $arguments[0], ARRAY_FILTER_USE_KEY)
                    : ($isInSection ? [] : $files['layouts'] ?? []) + ($files['templates'] ?? []);
                foreach (array_slice($candidates, 0, 1) as $file) {
                    yield [$file, self::line($file, $needle)];
                }
                [$needle, $isInSection] = [$function === 'render' ? null : '["\']' . preg_quote($arguments[0], '/') . '["\']', false];
            }
        }
    }

    private static function callOf(string $viewHelper): string
    {
        return '\w:' . str_replace('\\', '\.', (string) preg_replace('/^.*\\\\ViewHelpers\\\\|ViewHelper$/', '', $viewHelper)) . '[\s(\/>]';
    }

    /** Only where there is no doubt. */
    private static function line(string $file, ?string $needle): ?int
    {
        $lines = $needle === null ? [] : array_keys(preg_grep("/(?<!<\\/)$needle/i", file($file) ?: []) ?: []);

        return count($lines) === 1 ? $lines[0] + 1 : null;
    }
}
