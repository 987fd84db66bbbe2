<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Secret;
use DevMcp\Answer\Table;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\Places;
use DevMcp\Runtime\Native\Core;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputOption;
use TYPO3\CMS\Core\Console\CommandRegistry;

/**
 * The console commands.
 *
 * @internal
 */
final readonly class Commands
{
    public function __construct(private CommandRegistry $registry, private Places $places, private Memo $memo) {}

    /**
     * @return array<string, array{name: string, description: string, aliases: string}> without the hidden ones
     */
    public function listed(): array
    {
        $row = static fn(array $command): array => ['name' => $command['name'], 'description' => (string) $command['description'], 'aliases' => implode(', ', $command['aliases'])];
        $rows = array_map($row, $this->registry->filter());
        ksort($rows);
        return $rows;
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $name): array
    {
        $name = Miss::unlessKey($name, array_flip($this->registry->getNames()), 'command');
        return $this->memo->get([self::class, $name], function () use ($name): array {
            $command = $this->registry->get($name);
            $name = $command->getName() ?? $name;
            $definition = $command->getDefinition();
            $at = $this->places->ofClass($command::class);
            return Lean::of([
                'name' => $name,
                'description' => $command->getDescription() ?: $this->listed()[$name]['description'] ?? null,
                'synopsis' => trim("$name {$definition->getSynopsis()}"),
                'class' => $command::class,
                'extension' => $this->places->ownerOf($at),
                'at' => $at,
                'parameters' => Table::of(array_map(self::parameter(...), [...array_values($definition->getArguments()), ...array_values($definition->getOptions())])),
                'help' => self::plain(strtr($command->getHelp(), ['%command.name%' => $name, '%command.full_name%' => "typo3 $name"])),
            ]);
        });
    }

    /**
     * @return array<string, mixed>
     */
    private static function parameter(InputArgument|InputOption $parameter): array
    {
        $default = $parameter->getDefault();
        return [
            'name' => ($parameter instanceof InputOption ? '--' : '') . $parameter->getName(),
            'description' => Core::shorten(self::plain($parameter->getDescription()), 1000),
            'default' => $default === false || $default === null ? null : Secret::short($parameter->getName(), $default),
        ];
    }

    private static function plain(string $text): string
    {
        return trim((string) preg_replace('~</?(info|comment|error|question)>|</>|<(fg|bg|options|href)=[^>]*>~', '', $text));
    }
}
