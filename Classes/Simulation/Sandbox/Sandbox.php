<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Sandbox;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;

/**
 * From here to the end of the process, nothing that is written reaches the site's databases.
 *
 * @internal
 */
final class Sandbox
{
    /** @var array<string, int> how often each statement ran */
    public array $statements = [];

    /** @var list<string> statements that could not have been undone */
    public array $heldBack = [];

    private bool $isEntered = false;

    public function __construct(
        private readonly Connections $connections,
        private readonly Installation $installation,
    ) {}

    /** Services hold the connections already, so the drivers are swapped under them. */
    public function enter(): void
    {
        if ($this->isEntered) {
            return;
        }
        $this->isEntered = true;
        // Unlike the other connections, the default one has to be there.
        $this->connections->open();
        foreach ($this->connections->names() as $name) {
            try {
                $connection = $this->connections->open($name);
            } catch (Failure) {
                continue;
            }
            $driver = new SandboxDriver($connection->getDriver(), Dialect::of($connection), $this);
            $this->connections->replaceDriver($connection, $driver);
        }
    }

    public function newFile(): string
    {
        return $this->installation->generation . '/sandbox-' . bin2hex(random_bytes(8));
    }
}
