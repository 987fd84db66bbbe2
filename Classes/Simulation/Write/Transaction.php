<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\Database\Connection;

/**
 * One transaction on each of several connections.
 *
 * @internal
 */
#[Exclude]
final readonly class Transaction
{
    /** @param list<Connection> $connections */
    public function __construct(private array $connections)
    {
        foreach ($connections as $connection) {
            $connection->beginTransaction();
        }
    }

    public function commit(): void
    {
        foreach ($this->connections as $connection) {
            $connection->commit();
        }
    }

    /** Closing rolls back, however deep a hook has nested its own transactions. */
    public function rollBack(): void
    {
        foreach ($this->connections as $connection) {
            $connection->close();
        }
    }
}
