<?php

declare(strict_types=1);

namespace DevMcp\Tool\Content;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Flow\Flow;
use DevMcp\Reader\Flow\GivenVariable;
use DevMcp\Reader\Flow\Inclusion;
use DevMcp\Reader\Flow\Shape\Facts;
use DevMcp\Reader\Flow\Shape\ListOf;
use DevMcp\Reader\Fluid\TemplateLocator;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class TemplateDescribeTool extends BuiltInTool
{
    private const MOST_MEMBERS = 40;
    private const MOST_SHAPES = 3;
    private const MOST_RENDERERS = 12;

    public function __construct(private TemplateLocator $locator, private Flow $flow, private Facts $facts) {}

    public static function definition(): Definition
    {
        return new Definition(
            'template_describe',
            'Who renders a Fluid template, layout or partial, the variables that it gets, and what it includes or'
                . ' overrides.',
            [
                'path' => Argument::text('From the root, or EXT:key/path')->required(),
                'offset' => Argument::offset(),
            ],
            [
                'file' => Field::text('The file, from the root of the project.'),
                'note' => Field::text('Set when nothing is known to render it.'),
                'renderedBy' => Field::table(
                    'The content objects, actions, modules, mails, previews and components that lead to it.',
                    ['renderer', 'at'],
                ),
                'otherRenderers' => Field::number('How many more there are than the table lists.'),
                'open' => Field::text('Why it may have more variables than those listed. Absent if it has no others.'),
                'variables' => Field::table(
                    'What it has when it begins. A name comes once for each of its shapes, up to three.'
                        . ' `members` are the names that a path can go on with; for a list, those of an item.',
                    ['name', 'shape', 'members', 'origin'],
                ),
                'includes' => Field::table(
                    'Its layout, partials and components. `file` is empty where the root paths do not hold one.',
                    ['kind', 'name', 'file'],
                ),
                'overrides' => Field::list('The files of the same name in weaker root paths.'),
                'overriddenBy' => Field::list('The files that are rendered in its place.'),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $file = $this->locator->nameOf((string) $arguments->text('path'));
        $visits = $this->flow->survey()->visitsOf($file);
        $renderers = [];
        foreach (array_slice($visits->renderers, 0, self::MOST_RENDERERS) as $label => $at) {
            $renderers[] = ['renderer' => $label, 'at' => $at];
        }
        $answer = Lean::of([
            'file' => $file,
            'note' => $renderers === [] ? 'Nothing is known to render this file.' : null,
            'otherRenderers' => count($visits->renderers) - count($renderers) ?: null,
            'open' => $visits->openBecause === null ? null : ucfirst($visits->openBecause) . '.',
            'overrides' => array_values($visits->overrides),
            'overriddenBy' => array_values($visits->overriddenBy),
        ]) + [
            'renderedBy' => Table::of($renderers),
            'variables' => Table::of($this->variableRows($visits->variables)),
            'includes' => Table::of(array_map(self::inclusionRow(...), array_values($visits->inclusions))),
        ];

        return Paging::fit($answer, ['variables', 'includes'], $arguments);
    }

    /**
     * A layout that all content elements share has a record of each type.
     *
     * @param array<GivenVariable> $variables
     * @return iterable<array<string, mixed>>
     */
    private function variableRows(array $variables): iterable
    {
        $byName = [];
        foreach ($variables as $variable) {
            $byName[$variable->name][] = $variable;
        }
        foreach ($byName as $alternatives) {
            $first = $alternatives[0];
            if (count($alternatives) <= self::MOST_SHAPES) {
                yield from array_map($this->variableRow(...), $alternatives);
            } else {
                $shape = sprintf('one of %d, such as %s', count($alternatives), $first->shape->describe());
                yield ['name' => $first->name, 'shape' => $shape, 'members' => null, 'origin' => $first->origin];
            }
        }
    }

    /** @return array<string, mixed> */
    private function variableRow(GivenVariable $variable): array
    {
        $shape = $variable->shape;
        $names = array_unique(($shape instanceof ListOf ? $shape->element : $shape)->names($this->facts));
        $rest = count($names) - self::MOST_MEMBERS;
        $members = implode(', ', array_slice($names, 0, self::MOST_MEMBERS)) . ($rest > 0 ? " and $rest more" : '');

        return [
            'name' => $variable->name,
            'shape' => $shape->describe(),
            'members' => $members === '' ? null : $members,
            'origin' => $variable->origin,
        ];
    }

    /** @return array<string, mixed> */
    private static function inclusionRow(Inclusion $inclusion): array
    {
        return [
            'kind' => $inclusion->kind->value ?? 'component',
            'name' => $inclusion->name,
            'file' => $inclusion->file,
        ];
    }
}
