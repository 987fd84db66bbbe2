<?php

declare(strict_types=1);

namespace DevMcp\Tool\Registry;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Miss;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Table;
use DevMcp\Reader\Code\ClassNames;
use DevMcp\Reader\Registry\Events;
use DevMcp\Tool\BuiltInTool;

/**
 * @internal
 */
final readonly class ListEventsTool extends BuiltInTool
{
    public function __construct(private Events $events) {}

    public static function definition(): Definition
    {
        return new Definition(
            'list_events',
            'The PSR-14 events of all extensions. For one event: its methods, and its listeners in call order.',
            [
                'event' => Argument::text('A class name, or part of one'),
                'listener' => Argument::text("Part of a listener's class, identifier or extension"),
                'withListenersOnly' => Argument::flag(),
                'offset' => Argument::offset(),
            ],
            [
                'events' => Field::table('The events that match, with the number of their listeners.'),
                'event' => Field::text('The class, if exactly one matches.'),
                'at' => Field::text('Its file and line.'),
                'summary' => Field::text('The first paragraph of its comment.'),
                'deprecated' => Field::text('Its deprecation notice.'),
                'note' => Field::text('Set when listeners wait for a class that does not exist.'),
                'methods' => Field::list('Its public methods.'),
                'properties' => Field::list('Its public properties.'),
                'listeners' => Field::table('In call order. `through` is the parent or interface that a listener is registered for.'),
                'more' => Field::more(),
            ],
            canMiss: true,
            keepsWork: true,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $wanted = ltrim(str_replace('\\\\', '\\', (string) $arguments->text('event')), '\\');
        $all = $this->events->all();
        $events = array_filter($all, static fn(array $row): bool => stripos($row['event'], $wanted) !== false);
        if ($wanted !== '') {
            $events = array_filter($events, static fn(array $row): bool => str_ends_with(strtolower("\\$row[event]"), strtolower("\\$wanted"))) ?: $events;
        }
        if ($events === []) {
            throw new Miss("No event matches \"$wanted\".", ClassNames::short($wanted), array_map(ClassNames::short(...), array_keys($all)));
        }
        $answer = match (true) {
            $arguments->text('listener') !== null => ['listeners' => $this->listeners($events, $arguments)],
            count($events) === 1 => $this->events->describe((string) key($events)),
            default => ['events' => Table::of(array_filter($events, static fn(array $row): bool => $row['listeners'] !== null || !$arguments->flag('withListenersOnly')))],
        };
        return Paging::fit($answer, ['events', 'methods', 'properties', 'listeners'], $arguments);
    }

    /**
     * @param array<string, mixed> $events
     */
    private function listeners(array $events, Arguments $arguments): Table
    {
        $all = array_filter($this->events->listeners(), static fn(array $row): bool => isset($events[$row['event']]));
        $rows = array_filter($all, static fn(array $row): bool => $arguments->occursIn('listener', $row['identifier'], $row['listener'], $row['extension']));
        $wanted = (string) $arguments->text('listener');
        return Table::of($rows ?: throw new Miss("No listener matches \"$wanted\".", ClassNames::short($wanted), array_map(ClassNames::short(...), array_column($all, 'listener'))));
    }
}
