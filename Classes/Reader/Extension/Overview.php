<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\DatabaseLocked;
use DevMcp\Bridge\Extension\Extension;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Core\Environment;

/**
 * The basic facts of a booted installation.
 *
 * @internal
 */
final readonly class Overview
{
    private const CONTEXT_VARIABLES = ['TYPO3_CONTEXT', 'REDIRECT_TYPO3_CONTEXT', 'HTTP_TYPO3_CONTEXT'];

    public function __construct(private Extensions $extensions, private Connections $connections) {}

    public function context(): string
    {
        return (string) Environment::getContext();
    }

    /** Whether the context is Production only because nothing names one. */
    public function isProductionByDefault(): bool
    {
        foreach (self::CONTEXT_VARIABLES as $variable) {
            if (getenv($variable)) {
                return false;
            }
        }

        return Environment::getContext()->isProduction();
    }

    /** @return list<DatabaseServer> */
    public function databases(): array
    {
        return array_values(array_map($this->database(...), $this->connections->names()));
    }

    /** @return list<Extension> ordered by key */
    public function extensions(): array
    {
        $extensions = $this->extensions->all();
        ksort($extensions);

        return array_values($extensions);
    }

    private function database(string $name): DatabaseServer
    {
        try {
            $connection = $this->connections->open($name);
            $platformClass = (new \ReflectionClass($connection->getDatabasePlatform()))->getShortName();
            $platform = preg_replace('/(Doctrine)?\d*Platform$/', '', $platformClass);

            return new DatabaseServer($name, $platform, $connection->getServerVersion());
        } catch (Failure|DatabaseLocked $failure) {
            return new DatabaseServer($name, error: $failure->getMessage());
        }
    }
}
