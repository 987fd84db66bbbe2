<?php

declare(strict_types=1);

namespace DevMcp\Tool\Reference;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Context\Permit;
use DevMcp\Reader\Backend\ComponentCatalog;
use DevMcp\Reader\Extension\Folders;
use DevMcp\Reader\Search\Lookup;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ComponentLookupTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private Lookup $lookup, private ComponentCatalog $components) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new Lookup($installation), new ComponentCatalog(new Folders($installation), $installation));
    }

    public static function definition(): Definition
    {
        return new Definition(
            'component_lookup',
            "Finds the backend's CSS classes, custom elements and markup, or validates many classes.",
            ['query' => Argument::text(), 'classes' => Argument::texts(), 'offset' => Argument::offset()],
            Lookup::fields('A class with a few of its declarations, or an element with its attributes and the module to import.') + [
                'markup' => Field::text('Where EXT:styleguide is installed: its example for the best match that has one.'),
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
        $answer = $this->lookup->answer('components', $this->components->things(...), $arguments, 'classes');
        foreach (isset($answer['total']) ? array_column(array_slice($answer['matches']->rows, 0, 3), 0) : [] as $name) {
            $answer += isset($answer['markup']) ? [] : $this->lookup->ask('examples', $this->components->examples(...), ['query' => $name, 'group' => $name, 'limit' => 1])['hits'][0]['data'] ?? [];
        }

        return Lookup::fit($answer, $arguments);
    }
}
