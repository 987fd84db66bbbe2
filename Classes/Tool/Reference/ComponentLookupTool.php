<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Answer\Table;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Backend\ComponentCatalog;
use DevMcp\Reader\Backend\ExampleCatalog;
use DevMcp\Reader\Backend\MarkupExample;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ComponentLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    /** An example is looked for among this many of the best matches. */
    private const MATCHES_TRIED = 3;

    public function __construct(
        private LookupAnswers $answers,
        private Lookup $lookup,
        private ComponentCatalog $components,
        private ExampleCatalog $examples,
    ) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $folders = new Folders($installation);

        return new self(
            LookupAnswers::withoutTypo3($installation),
            new Lookup($installation),
            new ComponentCatalog($folders, $installation),
            new ExampleCatalog($folders, $installation),
        );
    }

    public static function definition(): Definition
    {
        return new Definition(
            'component_lookup',
            'Finds backend CSS classes, custom elements and markup, or validates classes.',
            ['query' => Argument::text(), 'classes' => Argument::texts(), 'offset' => Argument::offset()],
            [
                ...LookupAnswers::fields(
                    'A class with a few of its declarations, '
                    . 'or an element with its attributes and the module to import.',
                    ['name', 'kind', 'detail', 'source'],
                ),
                'markup' => Field::text(
                    'Where EXT:styleguide is installed: its example for the best match that has one.',
                ),
                'markupAt' => Field::text('The place of that example.'),
            ],
            Source::Files,
            canMiss: true,
            scope: Permit::Reference,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $answer = $this->answers->answer($this->components, $arguments, 'classes', get_object_vars(...));
        $example = $arguments->text('query') === null ? null : $this->exampleFor($answer['matches']);
        if ($example !== null) {
            $answer += ['markup' => $example->markup, 'markupAt' => $example->at()];
        }

        return LookupAnswers::fit($answer, $arguments);
    }

    private function exampleFor(Table $matches): ?MarkupExample
    {
        foreach (array_slice($matches->rows, 0, self::MATCHES_TRIED) as [$name]) {
            $hits = $this->lookup->search($this->examples, $name, group: $name)->page;
            if ($hits !== []) {
                return $hits[0]->item;
            }
        }

        return null;
    }
}
