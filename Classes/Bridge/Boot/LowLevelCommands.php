<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Boot;

use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Console\CommandRegistry;
use TYPO3\CMS\Core\Package\AbstractServiceProvider;

/**
 * A service provider whose commands start despite a broken Services.yaml or ext_localconf.php, as core's own do.
 *
 * @internal
 */
abstract class LowLevelCommands extends AbstractServiceProvider
{
    /**
     * @return array<string, array{class-string, string}> the service and the description of each command, by name
     */
    abstract protected static function commands(): array;

    /**
     * @return array<string, callable>
     */
    public function getExtensions(): array
    {
        return [CommandRegistry::class => [static::class, 'addCommands']] + parent::getExtensions();
    }

    public static function addCommands(ContainerInterface $container, CommandRegistry $registry): CommandRegistry
    {
        foreach (static::commands() as $name => [$service, $description]) {
            $registry->addLazyCommand($name, $service, $description);
        }

        return $registry;
    }
}
