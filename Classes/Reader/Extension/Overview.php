<?php

declare(strict_types=1);

namespace DevMcp\Reader\Extension;

use DevMcp\Answer\Table;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Major\InstalledVersion;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use TYPO3\CMS\Core\Core\Environment;

/**
 * The basic facts of a booted installation.
 *
 * @internal
 */
final readonly class Overview
{
    public function __construct(private Extensions $extensions, private Connections $connections, private Installation $installation) {}

    /**
     * @return array<string, mixed>
     */
    public function facts(): array
    {
        $isSet = array_filter(array_map(getenv(...), ['TYPO3_CONTEXT', 'REDIRECT_TYPO3_CONTEXT', 'HTTP_TYPO3_CONTEXT'])) !== [];
        $isDefault = Environment::getContext()->isProduction() && !$isSet;
        return [
            'typo3' => InstalledVersion::full(),
            'context' => (string) Environment::getContext(),
            'contextNote' => $isDefault ? "Production only because TYPO3_CONTEXT is not set for this server. The web server's context may differ." : null,
            'databases' => Table::of(array_map($this->database(...), $this->connections->names())),
            'extensions' => Table::of($this->extensionRows()),
        ];
    }

    /**
     * @return array<string, string|null>
     */
    private function database(string $name): array
    {
        try {
            $connection = $this->connections->open($name);
            $platform = preg_replace('/(Doctrine)?\d*Platform$/', '', (new \ReflectionClass($connection->getDatabasePlatform()))->getShortName());
            return ['connection' => $name, 'platform' => $platform, 'version' => $connection->getServerVersion(), 'error' => null];
        } catch (Failure $failure) {
            return ['connection' => $name, 'platform' => null, 'version' => null, 'error' => $failure->getMessage()];
        }
    }

    /**
     * @return list<array<string, mixed>> the project's own first
     */
    private function extensionRows(): array
    {
        $rows = [];
        foreach ($this->extensions->active() as $key => $package) {
            $isOwn = $this->extensions->isOwn($package);
            $rows[] = [
                'key' => $key,
                'version' => $package->getPackageMetaData()->getVersion(),
                'own' => $isOwn ? true : null,
                'path' => $isOwn ? $this->installation->relative($package->getPackagePath()) : null,
            ];
        }
        usort($rows, static fn(array $a, array $b): int => [!$a['own'], $a['key']] <=> [!$b['own'], $b['key']]);
        return $rows;
    }
}
