<?php

declare(strict_types=1);

namespace DevMcp;

use DevMcp\Host\Command\InstallCommand;
use DevMcp\Host\Command\ServeCommand;
use DevMcp\Runtime\Package;
use Psr\Container\ContainerInterface;
use TYPO3\CMS\Core\Console\CommandRegistry;
use TYPO3\CMS\Core\Package\AbstractServiceProvider;

/**
 * Makes our commands low-level ones, which start despite a broken Services.yaml or ext_localconf.php.
 *
 * @internal
 */
final class ServiceProvider extends AbstractServiceProvider
{
    /**
     * @return array<string, callable>
     */
    public function getFactories(): array
    {
        return [ServeCommand::class => [self::class, 'createServeCommand'], InstallCommand::class => [self::class, 'createInstallCommand']];
    }

    /**
     * @return array<string, callable>
     */
    public function getExtensions(): array
    {
        return [CommandRegistry::class => [self::class, 'addCommands']] + parent::getExtensions();
    }

    public static function createServeCommand(): ServeCommand
    {
        return new ServeCommand('devmcp:serve');
    }

    public static function createInstallCommand(): InstallCommand
    {
        return new InstallCommand('devmcp:install');
    }

    public static function addCommands(ContainerInterface $container, CommandRegistry $commands): CommandRegistry
    {
        $commands->addLazyCommand('devmcp:serve', ServeCommand::class, 'Starts the MCP server on stdin and stdout.');
        $commands->addLazyCommand('devmcp:install', InstallCommand::class, 'Registers the MCP server with your coding agents.');
        return $commands;
    }

    protected static function getPackagePath(): string
    {
        return Package::path() . '/';
    }

    protected static function getPackageName(): string
    {
        return Package::NAME;
    }
}
