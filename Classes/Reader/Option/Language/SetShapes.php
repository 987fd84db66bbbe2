<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Context\Installation;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Shape\Declarations;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * What may stand in the files of a site set. TYPO3 hands their keys to constructors as named arguments.
 *
 * @internal
 */
final class SetShapes extends ShapeSource
{
    public function __construct(
        private readonly Readers $readers,
        private readonly Declarations $declarations,
        private readonly Installation $installation,
    ) {}

    public function language(): string
    {
        return 'set';
    }

    public function config(): Shape
    {
        $labels = $this->readers->under(['set'], 'YamlSetDefinitionProvider::createDefinition');

        return $this->ofClass('A set', 'Site/Set/SetDefinition', ['name'], $labels);
    }

    public function definitions(): Shape
    {
        // A label may come from the set's labels.xlf.
        return new Shape('settings.definitions.yaml', $this->readers->named('settings categories', '\w+SetDef\w+'), [
            'settings' => Shape::each($this->ofClass('A setting', 'Settings/SettingDefinition', ['type', 'default'])),
            'categories' => Shape::each($this->ofClass('A category', 'Settings/CategoryDefinition', [])),
        ], required: ['settings']);
    }

    protected function top(): Shape
    {
        $config = $this->config();

        return new Shape($config->options->position, $config->options->byName, $this->definitions()->below);
    }

    /**
     * @param list<string> $required
     * @param array<string, Option> $more
     */
    private function ofClass(string $position, string $class, array $required, array $more = []): Shape
    {
        $file = $this->installation->project->corePath() . "/Classes/$class.php";
        $options = $this->declarations->toOptions($file, $this->declarations->parametersIn($file)->children);
        unset($options['key']);

        return new Shape($position, $options + $more, tolerance: Tolerance::Refuses, required: $required);
    }
}
