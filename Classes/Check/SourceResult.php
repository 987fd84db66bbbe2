<?php

declare(strict_types=1);

namespace DevMcp\Check;

use DevMcp\Check\Ignore\CommentDirective;
use DevMcp\Reader\Source\Source;

/**
 * All that the rules make of one source. It is kept, so that an unchanged source is not parsed again.
 *
 * @internal
 */
final class SourceResult
{
    /** @var array<class-string<Rule>, list<Problem>> */
    public array $problems = [];

    /** @var array<class-string<Rule>, list<mixed>> */
    public array $collected = [];

    /** @var array<class-string<Rule>, string> why a rule could not finish */
    public array $failures = [];

    /** @var list<CommentDirective> */
    public array $directives;

    /** @param array<class-string<Rule>, Rule> $rules those that read its language */
    public function __construct(Source $source, array $rules)
    {
        foreach ($rules as $class => $rule) {
            try {
                $this->apply($rule, $source);
            } catch (\Throwable $error) {
                $this->failures[$class] = Report::reasonFor($error);
            }
        }
        $this->directives = CommentDirective::allIn($source);
        $source->release();
    }

    private function apply(Rule $rule, Source $source): void
    {
        if ($rule instanceof FileRule) {
            foreach ($rule->check($source) as $problem) {
                $this->problems[$rule::class][] = $problem;
            }
        }
        if ($rule instanceof CollectingRule) {
            foreach ($rule->collect($source) as $item) {
                $this->collected[$rule::class][] = $item;
            }
        }
    }
}
