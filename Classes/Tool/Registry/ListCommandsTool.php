<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Registry\CommandParameter;
use DevMcp\Reader\Registry\Commands;
use DevMcp\Runtime\Native\Core;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ListCommandsTool extends BuiltInTool
{
    public function __construct(private Commands $commands) {}

    public static function definition(): Definition
    {
        return new Definition(
            'list_commands',
            'Console commands. For one: synopsis, parameters, help.',
            ['name' => Argument::text(), 'search' => Argument::text(), 'offset' => Argument::offset()],
            [
                'commands' => Field::table(
                    'Names, descriptions and aliases. Hidden commands answer only to `name`.',
                    ['name', 'description', 'aliases'],
                ),
                'name' => Field::text('The command asked for.'),
                'description' => Field::text('What it does.'),
                'synopsis' => Field::text('How to call it.'),
                'class' => Field::text('Its class.'),
                'extension' => Field::text('Its extension.'),
                'at' => Field::text('Its file and line.'),
                'parameters' => Field::table(
                    'Arguments and options with their defaults.',
                    ['name', 'description', 'default'],
                ),
                'help' => Field::list('The paragraphs of its help text.'),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $name = $arguments->text('name');
        if ($name === null) {
            return Paging::fit(['commands' => $this->search($arguments)], ['commands'], $arguments);
        }

        return Paging::fit($this->describe($name), ['parameters', 'help'], $arguments);
    }

    private function search(Arguments $arguments): Table
    {
        $commands = $this->commands->listed();
        $rows = [];
        foreach ($commands as $command) {
            $aliases = implode(', ', $command->aliases);
            if ($arguments->occursIn('search', $command->name, $command->description, $aliases)) {
                $rows[] = ['name' => $command->name, 'description' => $command->description, 'aliases' => $aliases];
            }
        }
        if ($rows === []) {
            $search = (string) $arguments->text('search');
            throw new Miss("No command matches \"$search\".", $search, array_keys($commands));
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private function describe(string $name): array
    {
        $command = $this->commands->describe($name);

        return Lean::of([
            'name' => $command->name,
            'description' => $command->description,
            'synopsis' => $command->synopsis,
            'class' => $command->class,
            'extension' => $command->extension,
            'at' => $command->at,
            'parameters' => Table::of(array_map(self::parameterRow(...), $command->parameters)),
            'help' => $command->help === '' ? null : Paging::paragraphs($command->help),
        ]);
    }

    /** @return array<string, mixed> */
    private static function parameterRow(CommandParameter $parameter): array
    {
        return [
            'name' => $parameter->name,
            'description' => Core::shorten($parameter->description, 1000),
            'default' => $parameter->default,
        ];
    }
}
