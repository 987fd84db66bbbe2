<?php

declare(strict_types=1);

namespace DevMcp\Check\Fluid;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Context\Memo;
use DevMcp\Reader\Database\Schema\SchemaReader;
use DevMcp\Reader\Fluid\Call;
use DevMcp\Reader\Fluid\TemplateLinter;
use DevMcp\Reader\Source\File;

/**
 * What Fluid prints or leaves empty without an error.
 *
 * @internal
 */
final readonly class FluidSlips implements Check
{
    public function __construct(private TemplateLinter $linter, private SchemaReader $schema, private Memo $memo) {}

    public function name(): string
    {
        return 'fluid';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($scope->files('html') as $file) {
            yield from $this->memo->get([self::class, $file->path, $file->text()], fn(): array => [...$this->unparsed($file), ...$this->strayAttributes($file), ...$this->misspeltFields($file)]);
        }
    }

    /** @return iterable<Finding> */
    private function unparsed(File $file): iterable
    {
        preg_match_all('/<\/?f:[a-z][\w.]*[^\n]{0,30}|(?:\{|-> ?)f:[a-z][\w.]*\([^\n]{0,30}/', $this->linter->plainText($file->text()), $calls);
        foreach ($calls[0] as $call) {
            $at = $file->matches('/' . preg_quote($call, '/') . '/')->key() ?? $file->name;
            yield Finding::warning('fluid-unparsed', $at, "Fluid does not recognise \"$call\", and prints it as text.", 'Check its quotes, commas and brackets.');
        }
    }

    /**
     * A ViewHelper that renders a tag takes any argument for an attribute, but HTML has none in camel case.
     *
     * @return iterable<Finding>
     */
    private function strayAttributes(File $file): iterable
    {
        foreach (Call::allIn($file->code()) as $call) {
            $camel = preg_grep('/^(?!on|data|aria|view)[a-z]+[A-Z]\w*$|^[a-z]+uid$/', array_map(strval(...), array_keys($call->arguments))) ?: [];
            $declared = $camel === [] ? [] : $this->linter->argumentsOfTagBased(...explode(':', $call->name, 2)) ?? [];
            foreach ($declared === [] ? [] : array_diff($camel, $declared) as $argument) {
                $message = "$call->name has no argument $argument, and prints it as an attribute. It has: " . implode(', ', $declared);
                yield Finding::warning('fluid-argument', $file->at($call->line), $message, Nearest::suggest($argument, $declared, 'Use one of its arguments.'));
            }
        }
    }

    /**
     * Only a near miss, since "data" may be anything.
     *
     * @return iterable<Finding>
     */
    private function misspeltFields(File $file): iterable
    {
        $known = null;
        foreach (str_contains($file->path, '/ContentBlocks/') ? [] : $file->matches('/\{data\.([a-z]\w{3,})/') as $at => [, $field]) {
            $known ??= array_column($this->schema->outline(), 'columns');
            $isNear = static fn(int|string $column): bool => levenshtein($field, (string) $column) <= 2;
            $near = in_array($field, array_merge(...$known), true) ? [] : array_filter([...array_keys($GLOBALS['TCA']['tt_content']['columns']), ...array_keys($GLOBALS['TCA']['pages']['columns'])], $isNear);
            yield from $near === [] ? [] : [Finding::warning('fluid-variable', $at, "No table has a column $field, so {data.$field} is empty.", Nearest::suggest($field, $near, 'Correct the name.'))];
        }
    }
}
