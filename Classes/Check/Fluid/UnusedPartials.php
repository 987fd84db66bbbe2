<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Check\Problem;
use DevMcp\Check\Reference\PackageSearch;
use DevMcp\Check\Scope;
use DevMcp\Reader\Fluid\Node\Literal;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Fluid\View\ViewFiles;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;

/**
 * A fault in a partial that nothing renders breaks no page yet.
 *
 * @internal
 */
final readonly class UnusedPartials
{
    public function __construct(
        private PackageSearch $search,
        private ViewFiles $files,
        private Extensions $extensions,
    ) {}

    /**
     * @param iterable<Problem> $problems
     * @return iterable<Problem>
     */
    public function soften(iterable $problems, Scope $scope): iterable
    {
        $isUnused = [];
        foreach ($problems as $problem) {
            if ($problem->isSoftened) {
                yield $problem;
                continue;
            }
            $file = (string) $problem->at?->file();
            $isUnused[$file] ??= $this->isUnused($file, $scope);
            yield $problem->asWarningIf($isUnused[$file]);
        }
    }

    /** Whether no code or configuration so much as mentions the name of a template that is no partial or layout. */
    public function isUnnamedTemplate(string $file, Scope $scope): bool
    {
        if (preg_match('#/Templates/(?!(?:.*/)?(?:Partials|Layouts)/)(.+?)(\.fluid)?\.\w+$#D', $file, $match) !== 1) {
            return false;
        }
        $stem = substr(basename($match[1]), 1);
        $isNoTemplate = static fn(Source $source): bool => $source->language !== Language::Fluid;

        return !$this->mayOverrideAnother($file, $match[1])
            && !$this->search->finds($scope, $file, $stem, [self::class, 'mentioned'], $isNoTemplate);
    }

    private function isUnused(string $file, Scope $scope): bool
    {
        if (preg_match('#/Partials/(.+?)(\.fluid)?\.\w+$#D', $file, $match) !== 1) {
            return false;
        }
        $name = $match[1];
        $stem = substr(basename($name), 1);
        $isNamed = static fn(Source $source): bool => self::isNamedIn($source, $name);
        $isComputed = static fn(Source $source): bool => self::mayBeComputedIn($source, $name);

        return !$this->mayOverrideAnother($file, $name)
            && !$this->search->finds($scope, $file, $stem, [self::class, 'named', $name], $isNamed)
            && !$this->search->finds($scope, $file, 'partial', [self::class, 'computed', $name], $isComputed);
    }

    /** Extensions load before the project's own, so the first file of that name is the original. */
    private function mayOverrideAnother(string $file, string $name): bool
    {
        $first = $this->files->firstNamed(basename($name));

        return $first !== null && $this->extensions->ownerOf($first) !== $this->extensions->ownerOf($file);
    }

    /** A root path may lead into a folder below Partials/. Configuration may name a partial too. */
    private static function isNamedIn(Source $source, string $name): bool
    {
        foreach ($source->nodes(Text::class) as $text) {
            $written = (string) preg_replace('/(\.fluid)?\.(html|txt)$/D', '', $text->value);
            $isName = $source->language !== Language::Fluid || $text->key !== null;
            if ($isName && str_ends_with(strtolower("/$name"), strtolower("/$written"))) {
                return true;
            }
        }

        return false;
    }

    private static function mayBeComputedIn(Source $source, string $name): bool
    {
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            if (!$call->has('partial') || $call->literal('partial') !== null) {
                continue;
            }
            $start = $call->arguments['partial']->value[0];
            if (!$start instanceof Literal || stripos($name, $start->value) !== false) {
                return true;
            }
        }

        return false;
    }
}
