<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use BalatD\DevMcp\Event\AfterToolExecutionEvent;
use BalatD\DevMcp\Event\BeforeToolExecutionEvent;
use BalatD\DevMcp\Event\CollectToolsEvent;
use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Bridge\Access\Users;
use DevMcp\Bridge\Boot\BootedTypo3;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Context\Server;
use DevMcp\Tool\BuiltInTool;
use Psr\EventDispatcher\EventDispatcherInterface;

/**
 * Runs a call on the booted TYPO3, with its listeners.
 *
 * @internal
 */
final readonly class Typo3Host implements Host
{
    private const SLOW_NANOSECONDS = 40_000_000;

    public function __construct(
        private BootedTypo3 $typo3,
        private ToolServices $services,
        private EventDispatcherInterface $events,
        private Connections $connections,
        private Users $users,
    ) {}

    public function warmUp(): void
    {
        $this->connections->openEarly();
        $this->services->loadCustomClasses();
        $this->typo3->requestState->renew();
    }

    public function beginCall(): void
    {
        $this->typo3->requestState->renew();
        $this->connections->dropIfStale();
    }

    public function signIn(string $user): array
    {
        return $this->users->become($user);
    }

    public function tools(): array
    {
        $event = new CollectToolsEvent($this->services->tools());
        $this->events->dispatch($event);
        return $event->getTools();
    }

    public function builtInTools(): array
    {
        return $this->services->builtIn();
    }

    public function execute(ToolInterface $tool, array $arguments): mixed
    {
        if (!$tool->isReadOnly()) {
            $this->typo3->caches->usePageCachesOfSite();
        }
        // What a listener logs is the project's own wish, such as an audit trail.
        $this->typo3->logs->isOpen = true;
        $before = new BeforeToolExecutionEvent($tool, $arguments);
        $this->events->dispatch($before);

        $this->typo3->logs->isOpen = !$tool->isReadOnly();
        $result = $before->hasResult() ? $before->getResult() : $this->run($tool, $before->getArguments());

        $this->typo3->logs->isOpen = true;
        $after = new AfterToolExecutionEvent($tool, $before->getArguments(), $result);
        $this->events->dispatch($after);
        return $after->getResult();
    }

    public function disconnect(): void
    {
        $this->connections->closeAll();
    }

    /**
     * @param array<string, mixed> $arguments
     */
    private function run(ToolInterface $tool, array $arguments): mixed
    {
        $began = hrtime(true);
        $result = $tool->execute($arguments);
        $wasSlow = hrtime(true) - $began > self::SLOW_NANOSECONDS;
        if ($wasSlow && $tool instanceof BuiltInTool && $tool::declared()->keepsWork) {
            Server::tell('slow', [$tool->getName(), (object) $arguments]);
        }
        return $result;
    }
}
