<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Registry\Commands;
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
            "TYPO3's console commands. For one: its synopsis, parameters and help.",
            ['name' => Argument::text(), 'search' => Argument::text(), 'offset' => Argument::offset()],
            [
                'commands' => Field::table('Names, descriptions and aliases. Hidden commands answer only to `name`.'),
                'name' => Field::text('The command asked for.'),
                'description' => Field::text('What it does.'),
                'synopsis' => Field::text('How to call it.'),
                'class' => Field::text('Its class.'),
                'extension' => Field::text('Its extension.'),
                'at' => Field::text('Its file and line.'),
                'parameters' => Field::table('Arguments and options with their defaults.'),
                'help' => Field::list('The paragraphs of its help text.'),
                'more' => Field::more(),
            ],
            canMiss: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        if (($name = $arguments->text('name')) !== null) {
            $answer = $this->commands->describe($name);
            $answer['help'] = isset($answer['help']) ? Paging::paragraphs($answer['help']) : null;
            return Paging::fit($answer, ['parameters', 'help'], $arguments);
        }
        $all = $this->commands->listed();
        $search = (string) $arguments->text('search');
        $rows = array_filter($all, static fn(array $row): bool => $arguments->occursIn('search', ...array_values($row)));
        return Paging::fit(['commands' => Table::of($rows ?: throw new Miss("No command matches \"$search\".", $search, array_keys($all)))], ['commands'], $arguments);
    }
}
