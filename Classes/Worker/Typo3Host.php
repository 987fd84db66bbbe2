<?php

declare(strict_types=1);

namespace DevMcp\Worker;

use BalatD\DevMcp\Event\AfterToolExecutionEvent;
use BalatD\DevMcp\Event\BeforeToolExecutionEvent;
use BalatD\DevMcp\Event\CollectToolsEvent;
use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Access\Users;
use DevMcp\Boot\GatedLogManager;
use DevMcp\Boot\PrivateCaches;
use DevMcp\Boot\RequestState;
use DevMcp\Database\Connections;
use Psr\EventDispatcher\EventDispatcherInterface;

/**
 * Runs a call on the booted TYPO3, with its listeners.
 *
 * @internal
 */
final readonly class Typo3Host implements Host
{
    public function __construct(
        private ToolServices $services,
        private EventDispatcherInterface $events,
        private RequestState $requestState,
        private Connections $connections,
        private PrivateCaches $caches,
        private GatedLogManager $logs,
        private Users $users,
    ) {}

    public function warmUp(): void
    {
        $this->connections->openEarly();
    }

    public function beginCall(): void
    {
        $this->requestState->renew();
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

    public function execute(ToolInterface $tool, array $arguments): mixed
    {
        if (!$tool->isReadOnly()) {
            $this->caches->usePageCachesOfSite();
        }
        // What a listener logs is the project's own wish, such as an audit trail.
        $this->logs->isOpen = true;
        $before = new BeforeToolExecutionEvent($tool, $arguments);
        $this->events->dispatch($before);

        $this->logs->isOpen = !$tool->isReadOnly();
        $result = $before->hasResult() ? $before->getResult() : $tool->execute($before->getArguments());

        $this->logs->isOpen = true;
        $after = new AfterToolExecutionEvent($tool, $before->getArguments(), $result);
        $this->events->dispatch($after);
        return $after->getResult();
    }

    public function disconnect(): void
    {
        $this->connections->closeAll();
    }
}
