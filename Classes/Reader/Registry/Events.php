<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Bridge\Extension\Extensions;
use DevMcp\Bridge\Registry\EventListeners;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassFiles;
use DevMcp\Reader\Code\DocComment;
use DevMcp\Reader\Code\Outline\Declaration;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Code\Signature;

/**
 * The PSR-14 events of all extensions.
 *
 * @internal
 */
final readonly class Events
{
    /** Nothing marks a class as an event, so its name has to tell. Calendar extensions have models of that name. */
    private const NAME = <<<'PATTERN'
        /^(?! .*\\(Domain\\Model|DTO|\w*Listeners?|Exception)\\ )
        .* ( \\Events?\\(?!.*(Listener|Exception)$) | \wEvent$ )/x
        PATTERN;

    public function __construct(
        private EventListeners $registered,
        private Listeners $listeners,
        private ClassFiles $classes,
        private Places $places,
        private Extensions $extensions,
        private Memo $memo,
    ) {}

    /** @return array<string, Event> ordered by class; also what is only named by a listener */
    public function all(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $files = $this->classes->matching(self::NAME);
            $events = [];
            foreach (array_unique([...array_keys($files), ...$this->registered->events()]) as $class) {
                $events[$class] = $this->event($class, $files[$class] ?? null);
            }
            ksort($events);

            return $events;
        });
    }

    public function describe(string $event): EventDetails
    {
        return $this->memo->get([__METHOD__, $event], fn(): EventDetails => $this->details($event));
    }

    private function event(string $class, ?string $file): Event
    {
        // Only a class with a parent or an interface has to be loaded to count its listeners.
        $standsAlone = $file !== null && Declaration::inFile($file, $class)?->ancestors() === [];
        $names = $standsAlone ? [$class] : self::lineage($class);
        $count = 0;
        foreach ($names as $name) {
            $count += count($this->registered->of($name));
        }
        $file ??= $this->places->locateClass($class)?->file();

        return new Event($class, $file === null ? null : $this->extensions->ownerOf($file), $count);
    }

    private function details(string $event): EventDetails
    {
        $listeners = $this->listeners->of(self::lineage($event));
        if (!@class_exists($event) && !@interface_exists($event)) {
            return new EventDetails($listeners, exists: false);
        }
        $class = new \ReflectionClass($event);
        $comment = DocComment::ofClassIn((string) $class->getFileName());
        $methods = [];
        foreach ($class->getMethods(\ReflectionMethod::IS_PUBLIC) as $method) {
            if (!$method->isConstructor()) {
                $methods[] = Signature::ofMethod($method);
            }
        }

        return new EventDetails(
            listeners: $listeners,
            exists: true,
            at: $this->places->locateClass($event),
            summary: $comment->summary(600),
            deprecation: $comment->deprecation(),
            methods: $methods,
            properties: array_map(Signature::ofProperty(...), $class->getProperties(\ReflectionProperty::IS_PUBLIC)),
        );
    }

    /** @return list<string> the names under which core looks for listeners, in its order */
    private static function lineage(string $event): array
    {
        try {
            $parents = @class_parents($event) ?: [];
            $interfaces = @class_implements($event) ?: [];
        } catch (\Error) {
            // Its parent belongs to a package that is not installed.
            return [$event];
        }

        return [$event, ...array_values($parents), ...array_values($interfaces)];
    }
}
