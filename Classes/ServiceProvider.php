<?php

declare(strict_types=1);

namespace DevMcp;

use DevMcp\Bridge\Boot\LowLevelCommands;
use DevMcp\Host\Command\InstallCommand;
use DevMcp\Host\Command\ServeCommand;
use DevMcp\Runtime\Package;

/**
 * Registers our commands with TYPO3. Its package cache remembers the name of this class.
 *
 * @internal
 */
final class ServiceProvider extends LowLevelCommands
{
    /**
     * @return array<string, callable>
     */
    public function getFactories(): array
    {
        return [
            ServeCommand::class => [self::class, 'createServeCommand'],
            InstallCommand::class => [self::class, 'createInstallCommand'],
        ];
    }

    public static function createServeCommand(): ServeCommand
    {
        return new ServeCommand('devmcp:serve');
    }

    public static function createInstallCommand(): InstallCommand
    {
        return new InstallCommand('devmcp:install');
    }

    protected static function commands(): array
    {
        return [
            'devmcp:serve' => [ServeCommand::class, 'Starts the MCP server on stdin and stdout.'],
            'devmcp:install' => [InstallCommand::class, 'Registers the MCP server with your coding agents.'],
        ];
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
