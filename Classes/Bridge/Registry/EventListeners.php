<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;

/**
 * The registrations of PSR-14 listeners, read without creating any listener.
 *
 * @internal
 */
final readonly class EventListeners
{
    public function __construct(private ListenerProvider $provider) {}

    /** @return list<string> the names for which a listener is registered */
    public function events(): array
    {
        return array_map(strval(...), array_keys($this->provider->getAllListenerDefinitions()));
    }

    /** @return list<RegisteredListener> in call order, without those of the event's parents and interfaces */
    public function of(string $event): array
    {
        $listeners = [];
        foreach ($this->provider->getAllListenerDefinitions()[$event] ?? [] as $identifier => $definition) {
            $method = $definition['method'] ?? '__invoke';
            $listeners[] = new RegisteredListener($event, (string) $identifier, $definition['service'], $method);
        }

        return $listeners;
    }
}
