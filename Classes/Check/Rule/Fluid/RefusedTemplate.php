<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Bridge\Major\FluidDialect;
use DevMcp\Check\CollectingRule;
use DevMcp\Check\FileRule;
use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Context\Memo;
use DevMcp\Reader\Fluid\Fault\FaultKind;
use DevMcp\Reader\Fluid\Fault\TemplateFault;
use DevMcp\Reader\Fluid\Fault\TemplateFaults;
use DevMcp\Reader\Fluid\Node\Template;
use DevMcp\Reader\Fluid\ViewHelperIndex;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Source;

/**
 * A template that calls components is collected, and judged again after the edit of any template.
 *
 * @implements CollectingRule<string>
 *
 * @internal
 */
final readonly class RefusedTemplate implements FileRule, CollectingRule
{
    public function __construct(
        private TemplateFaults $faults,
        private ViewHelperIndex $index,
        private FluidDialect $dialect,
        private Memo $memo,
    ) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'fluid-syntax',
            group: Group::Fluid,
            level: Level::Error,
            summary: 'Fluid cannot parse a template: a tag is not closed, or a namespace, ViewHelper or argument '
                . 'is unknown or missing.',
            reason: 'Every page that uses the template shows an exception in its place, even if the faulty line '
                . 'is never reached.',
            reads: [Language::Fluid],
        );
    }

    public function check(Source $source): iterable
    {
        return $this->faults->dependOnOtherTemplates($source) ? [] : $this->problemsIn($source);
    }

    public function collect(Source $source): iterable
    {
        if ($this->faults->dependOnOtherTemplates($source)) {
            yield $source->path;
        }
    }

    public function judge(array $collected, Scope $scope): iterable
    {
        $revision = $scope->installation->edits()['revision'];
        foreach ($collected as $path) {
            $source = $scope->file($path);
            yield from $this->memo->get([self::class, $path, $revision], fn(): array => $this->problemsIn($source));
            $source->release();
        }
    }

    /** @return list<Problem> */
    private function problemsIn(Source $source): array
    {
        $problems = [];
        foreach ($this->faults->in($source) as $fault) {
            $problem = new Problem($source->at($fault->line), $fault->message, $this->fix($fault));
            $problems[] = $problem->asWarningIf($this->mayDoNoHarm($fault, $source));
        }

        return $problems;
    }

    private function fix(TemplateFault $fault): string
    {
        return match ($fault->kind) {
            FaultKind::UnknownNamespace
                => "Declare xmlns:$fault->name in this file. viewhelper_lookup gives the attribute.",
            FaultKind::UnknownViewHelper
                => Nearest::suggest($fault->name, $this->index->names(), 'viewhelper_lookup lists those that exist.'),
            FaultKind::UnknownArgument
                => Nearest::suggest($fault->name, $fault->knownArguments, 'Use a valid argument.'),
            FaultKind::Other => 'Correct the template.',
        };
    }

    private function mayDoNoHarm(TemplateFault $fault, Source $source): bool
    {
        $isPartial = str_contains($source->path, '/Partials/');

        return match ($fault->kind) {
            FaultKind::UnknownNamespace => $isPartial && $this->dialect->handsNamespacesToPartials(),
            FaultKind::UnknownViewHelper => Template::of($source)->importsAbsentViewHelpers(),
            default => false,
        };
    }
}
