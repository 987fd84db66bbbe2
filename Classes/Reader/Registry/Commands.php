<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Answer\Miss;
use DevMcp\Answer\Secret;
use DevMcp\Bridge\Registry\ConsoleCommands;
use DevMcp\Bridge\Registry\ListedCommand;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputOption;

/**
 * The console commands.
 *
 * @internal
 */
final readonly class Commands
{
    private const STYLE_TAGS = '~</?(info|comment|error|question)>|</>|<(fg|bg|options|href)=[^>]*>~';

    public function __construct(private ConsoleCommands $commands, private Places $places, private Memo $memo) {}

    /** @return array<string, ListedCommand> ordered by name, without the hidden ones */
    public function listed(): array
    {
        return $this->commands->listed();
    }

    /** @throws Miss */
    public function describe(string $name): CommandDetails
    {
        $name = Miss::unlessKey($name, array_flip($this->commands->names()), 'command');

        return $this->memo->get([self::class, $name], fn(): CommandDetails => $this->read($name));
    }

    private function read(string $nameOrAlias): CommandDetails
    {
        $command = $this->commands->create($nameOrAlias);
        $name = $command->getName() ?? $nameOrAlias;
        $definition = $command->getDefinition();
        $parameters = [...array_values($definition->getArguments()), ...array_values($definition->getOptions())];
        $help = strtr($command->getHelp(), ['%command.name%' => $name, '%command.full_name%' => "typo3 $name"]);
        $at = $this->places->locateClass($command::class);

        return new CommandDetails(
            name: $name,
            description: $command->getDescription() ?: $this->listed()[$name]->description ?? '',
            synopsis: trim("$name {$definition->getSynopsis()}"),
            class: $command::class,
            extension: $this->places->extensionOf($at),
            at: $at,
            parameters: array_map(self::parameter(...), $parameters),
            help: self::withoutStyles($help),
        );
    }

    private static function parameter(InputArgument|InputOption $parameter): CommandParameter
    {
        $default = $parameter->getDefault();
        $hasDefault = $default !== false && $default !== null;

        return new CommandParameter(
            ($parameter instanceof InputOption ? '--' : '') . $parameter->getName(),
            self::withoutStyles($parameter->getDescription()),
            $hasDefault ? Secret::short($parameter->getName(), $default) : null,
        );
    }

    private static function withoutStyles(string $text): string
    {
        return trim((string) preg_replace(self::STYLE_TAGS, '', $text));
    }
}
