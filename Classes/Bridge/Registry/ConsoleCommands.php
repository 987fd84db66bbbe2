<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

use Symfony\Component\Console\Command\Command;
use TYPO3\CMS\Core\Console\CommandRegistry;

/**
 * @internal
 */
final readonly class ConsoleCommands
{
    public function __construct(private CommandRegistry $registry) {}

    /** @return array<string, ListedCommand> ordered by name, without the hidden ones */
    public function listed(): array
    {
        $commands = [];
        foreach ($this->registry->filter() as $name => $command) {
            $aliases = array_values($command['aliases']);
            $commands[$name] = new ListedCommand($command['name'], (string) $command['description'], $aliases);
        }
        ksort($commands);

        return $commands;
    }

    /** @return array<string> also aliases and hidden commands */
    public function names(): array
    {
        return $this->registry->getNames();
    }

    public function create(string $name): Command
    {
        return $this->registry->get($name);
    }
}
