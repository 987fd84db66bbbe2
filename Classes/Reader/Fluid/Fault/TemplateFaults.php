<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Fault;

use DevMcp\Bridge\Fluid\FluidEngine;
use DevMcp\Bridge\Fluid\ParseFailure;
use DevMcp\Bridge\Fluid\Signature;
use DevMcp\Bridge\Fluid\ViewHelpers;
use DevMcp\Reader\Fluid\Node\Argument;
use DevMcp\Reader\Fluid\Node\Template;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Source;

/**
 * Every reason for which Fluid refuses a template, with its line. They are read from our tree. Fluid's own parser
 * has the last word on whether there is any, but a template that raises no doubt is not parsed a second time.
 *
 * @internal
 */
final readonly class TemplateFaults
{
    public function __construct(private FluidEngine $engine) {}

    /** @return list<TemplateFault> by line */
    public function in(Source $source): array
    {
        $faults = $this->readFromTree($source);
        if ($faults === [] && !$this->hasViewHelperThatJoinsInParsing($source)) {
            return [];
        }
        $failure = $this->engine->firstFailure($source->text());
        if ($failure === null) {
            return [];
        }
        usort($faults, static fn(TemplateFault $a, TemplateFault $b): int => $a->line <=> $b->line);

        return $faults ?: [new TemplateFault($failure->message, $failure->line)];
    }

    /** A component declares its arguments in its template, so an edit there can mend or break this one. */
    public function dependOnOtherTemplates(Source $source): bool
    {
        foreach ($this->signatures($source) as $signature) {
            // A ViewHelper that exists and has no signature may be a component whose template is broken.
            $mayBeComponent = $signature instanceof Signature
                ? $signature->isComponent
                : !$signature->isUnknownViewHelper;
            if ($mayBeComponent) {
                return true;
            }
        }

        return false;
    }

    private function hasViewHelperThatJoinsInParsing(Source $source): bool
    {
        foreach ($this->signatures($source) as $signature) {
            if ($signature instanceof Signature && $signature->joinsInParsing) {
                return true;
            }
        }

        return false;
    }

    /** @return list<Signature|ParseFailure> */
    private function signatures(Source $source): array
    {
        $names = array_unique(array_column($source->nodes(ViewHelperCall::class), 'name'));

        return array_map($this->viewHelpersOf($source)->signature(...), array_values($names));
    }

    private function viewHelpersOf(Source $source): ViewHelpers
    {
        return $this->engine->viewHelpers(Template::of($source)->imports);
    }

    /** @return list<TemplateFault> */
    private function readFromTree(Source $source): array
    {
        $faults = [];
        $viewHelpers = $this->viewHelpersOf($source);
        foreach ($source->nodes(ViewHelperCall::class) as $call) {
            $fault = self::faultOf($call, $viewHelpers);
            if ($fault !== null) {
                $faults[] = $fault;
            }
        }
        foreach ($source->nodes(SyntaxError::class) as $error) {
            $faults[] = new TemplateFault($error->message, $error->line);
        }

        return $faults;
    }

    private static function faultOf(ViewHelperCall $call, ViewHelpers $viewHelpers): ?TemplateFault
    {
        $prefix = $call->prefix();
        if (!$viewHelpers->knows($prefix)) {
            return new TemplateFault("Unknown Namespace: $prefix", $call->line, FaultKind::UnknownNamespace, $prefix);
        }
        $signature = $viewHelpers->signature($call->name);
        if ($signature instanceof Signature) {
            return self::missingArgument($call, $signature) ?? self::unknownArgument($call, $signature, $viewHelpers);
        }
        if ($signature->isUnknownViewHelper) {
            $message = "There is no ViewHelper $call->name.";

            return new TemplateFault($message, $call->line, FaultKind::UnknownViewHelper, $call->name);
        }

        if ($signature->inCode !== null) {
            $message = "The class of $call->name fails at $signature->inCode: $signature->message";

            return new TemplateFault($message, $call->line, FaultKind::BrokenClass, inCode: $signature->inCode);
        }

        return new TemplateFault($signature->message, $call->line);
    }

    private static function missingArgument(ViewHelperCall $call, Signature $signature): ?TemplateFault
    {
        // Fluid's parser does not look into empty brackets.
        if ($call->isInline && $call->arguments === []) {
            return null;
        }
        foreach ($signature->parameters as $name => $parameter) {
            if ($parameter->isRequired && !$call->has($name)) {
                $message = "Required argument \"$name\" was not supplied.";

                return new TemplateFault($message, $call->line, FaultKind::MissingArgument, (string) $name);
            }
        }

        return null;
    }

    private static function unknownArgument(
        ViewHelperCall $call,
        Signature $signature,
        ViewHelpers $viewHelpers,
    ): ?TemplateFault {
        $undeclared = array_diff_key($call->arguments, $signature->parameters);
        if ($undeclared === []) {
            return null;
        }
        $values = array_map(static fn(Argument $argument): string => $argument->literal() ?? '', $undeclared);
        $refusal = $viewHelpers->refusalOf($call->name, $values);
        if ($refusal === null) {
            return null;
        }
        $first = reset($undeclared);
        $known = array_keys($signature->parameters);

        return new TemplateFault($refusal->message, $first->line, FaultKind::UnknownArgument, $first->name, $known);
    }
}
