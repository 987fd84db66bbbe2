<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Lean;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Code\ClassNames;
use DevMcp\Reader\Registry\Event;
use DevMcp\Reader\Registry\Events;
use DevMcp\Reader\Registry\Listener;
use DevMcp\Reader\Registry\Listeners;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ListEventsTool extends BuiltInTool
{
    public function __construct(private Events $events, private Listeners $listeners) {}

    public static function definition(): Definition
    {
        return new Definition(
            'list_events',
            'All PSR-14 events. For one: its methods, and listeners in call order.',
            [
                'event' => Argument::text('Part of a class name'),
                'listener' => Argument::text('In class, identifier or extension'),
                'withListenersOnly' => Argument::flag(),
                'offset' => Argument::offset(),
            ],
            [
                'events' => Field::table(
                    'The events that match, with the number of their listeners.',
                    ['event', 'extension', 'listeners'],
                ),
                'event' => Field::text('The class, if exactly one matches.'),
                'at' => Field::text('Its file and line.'),
                'summary' => Field::text('The first paragraph of its comment.'),
                'deprecated' => Field::text('Its deprecation notice.'),
                'note' => Field::text('Set when listeners wait for a class that does not exist.'),
                'methods' => Field::list('Its public methods.'),
                'properties' => Field::list('Its public properties.'),
                'listeners' => Field::table(
                    'In call order. `through` is the parent or interface that a listener is registered for.',
                    ['event', 'position', 'identifier', 'listener', 'extension', 'at', 'through'],
                ),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $events = $this->matching(ltrim(str_replace('\\\\', '\\', (string) $arguments->text('event')), '\\'));
        $answer = match (true) {
            $arguments->text('listener') !== null => ['listeners' => $this->searchListeners($events, $arguments)],
            count($events) === 1 => $this->describe(array_key_first($events)),
            default => ['events' => self::eventTable($events, $arguments->flag('withListenersOnly'))],
        };

        return Paging::fit($answer, ['events', 'methods', 'properties', 'listeners'], $arguments);
    }

    /** @return array<string, Event> those of that name, or else those whose class holds it */
    private function matching(string $wanted): array
    {
        $all = $this->events->all();
        $named = [];
        $similar = [];
        foreach ($all as $class => $event) {
            if (str_ends_with(strtolower("\\$class"), strtolower("\\$wanted"))) {
                $named[$class] = $event;
            } elseif (stripos($class, $wanted) !== false) {
                $similar[$class] = $event;
            }
        }
        if ($named === [] && $similar === []) {
            $names = array_map(ClassNames::short(...), array_keys($all));
            throw new Miss("No event matches \"$wanted\".", ClassNames::short($wanted), $names);
        }

        return $named ?: $similar;
    }

    /** @param array<string, Event> $events */
    private static function eventTable(array $events, bool $withListenersOnly): Table
    {
        $rows = [];
        foreach ($events as $event) {
            if ($event->listenerCount > 0 || !$withListenersOnly) {
                $rows[] = [
                    'event' => $event->class,
                    'extension' => $event->extension,
                    'listeners' => $event->listenerCount ?: null,
                ];
            }
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private function describe(string $event): array
    {
        $details = $this->events->describe($event);
        $rows = [];
        foreach ($details->listeners as $listener) {
            $through = $listener->event === $event ? null : $listener->event;
            $rows[] = [...self::listenerRow($listener), 'through' => $through];
        }
        $answer = Lean::of([
            'event' => $event,
            'at' => $details->at,
            'summary' => $details->summary,
            'deprecated' => $details->deprecation,
            'note' => $details->exists ? null : 'There is no such class, so these listeners are never called.',
            'methods' => $details->methods,
            'properties' => $details->properties,
        ]);

        return [...$answer, 'listeners' => Table::of($rows)];
    }

    /** @param array<string, Event> $events */
    private function searchListeners(array $events, Arguments $arguments): Table
    {
        $names = [];
        $rows = [];
        foreach ($this->listeners->all() as $listener) {
            if (!isset($events[$listener->event])) {
                continue;
            }
            $names[] = ClassNames::short($listener->name());
            if ($arguments->occursIn('listener', $listener->identifier, $listener->name(), $listener->extension)) {
                $rows[] = [
                    'event' => $listener->event,
                    'position' => $listener->position,
                    ...self::listenerRow($listener),
                ];
            }
        }
        if ($rows === []) {
            $wanted = (string) $arguments->text('listener');
            throw new Miss("No listener matches \"$wanted\".", ClassNames::short($wanted), $names);
        }

        return Table::of($rows);
    }

    /** @return array<string, mixed> */
    private static function listenerRow(Listener $listener): array
    {
        return [
            'identifier' => $listener->identifier === $listener->service ? null : $listener->identifier,
            'listener' => $listener->name(),
            'extension' => $listener->extension,
            'at' => $listener->at,
        ];
    }
}
