<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Answer\Lean;
use DevMcp\Answer\Table;
use DevMcp\Context\Memo;
use DevMcp\Reader\Code\ClassFiles;
use DevMcp\Reader\Code\DocComment;
use DevMcp\Reader\Code\Places;
use DevMcp\Reader\Code\Signature;
use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;

/**
 * The PSR-14 events of all extensions, and who listens.
 *
 * @phpstan-type Listener array{identifier: string, listener: string, extension: ?string, at: ?string}
 *
 * @internal
 */
final readonly class Events
{
    /** Nothing marks a class as an event. Calendar extensions have models of that name. */
    private const NAME = '/^(?!.*\\\\(Domain\\\\Model|DTO|\w*Listeners?|Exception)\\\\).*(\\\\Events?\\\\(?!.*(Listener|Exception)$)|\wEvent$)/';

    public function __construct(private ListenerProvider $provider, private ClassFiles $classes, private Places $places, private Memo $memo) {}

    /**
     * @return array<string, array{event: string, extension: ?string, listeners: ?int}>
     */
    public function all(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $files = $this->classes->matching(self::NAME);
            $rows = [];
            foreach (array_keys($files + $this->provider->getAllListenerDefinitions()) as $event) {
                $file = $files[$event] ?? null;
                // Only a class with a parent or an interface has to be loaded to count its listeners.
                $inherits = $file === null || preg_match('/\bclass\s+\w+\s+(extends|implements)\b/', (string) file_get_contents($file)) === 1;
                $count = array_sum(array_map(count(...), $this->definitions($inherits ? self::lineage($event) : [$event])));
                $rows[$event] = ['event' => $event, 'extension' => $this->places->ownerOf($file ?? $this->places->ofClass($event)), 'listeners' => $count ?: null];
            }
            ksort($rows);
            return $rows;
        });
    }

    /**
     * @return array<string, mixed>
     */
    public function describe(string $event): array
    {
        return $this->memo->get([__METHOD__, $event], function () use ($event): array {
            $listeners = [];
            foreach ($this->definitions(self::lineage($event)) as $class => $definitions) {
                foreach ($definitions as $identifier => $definition) {
                    $listeners[] = $this->listener((string) $identifier, $definition) + ['through' => $class === $event ? null : $class];
                }
            }
            $answer = ['event' => $event, 'listeners' => Table::of($listeners)];
            if (!@class_exists($event) && !@interface_exists($event)) {
                return $answer + ['note' => 'There is no such class, so these listeners are never called.'];
            }
            $class = new \ReflectionClass($event);
            $comment = DocComment::ofClassIn((string) $class->getFileName());
            $property = static fn(\ReflectionProperty $each): string => ltrim(($each->isReadOnly() ? 'readonly ' : '') . "{$each->getType()} \${$each->name}");
            return Lean::of([
                'event' => $event,
                'at' => $this->places->ofClass($event),
                'summary' => $comment->summary(600),
                'deprecated' => $comment->deprecation(),
                'methods' => array_values(array_map(Signature::of(...), array_filter($class->getMethods(\ReflectionMethod::IS_PUBLIC), static fn(\ReflectionMethod $method): bool => !$method->isConstructor()))),
                'properties' => array_map($property, $class->getProperties(\ReflectionProperty::IS_PUBLIC)),
            ]) + $answer;
        });
    }

    /**
     * @return list<array{event: string, position: int, identifier: string, listener: string, extension: ?string, at: ?string}>
     */
    public function listeners(): array
    {
        return $this->memo->get([__METHOD__], function (): array {
            $rows = [];
            foreach ($this->provider->getAllListenerDefinitions() as $event => $definitions) {
                foreach (array_keys($definitions) as $index => $identifier) {
                    $rows[] = ['event' => $event, 'position' => $index + 1] + $this->listener((string) $identifier, $definitions[$identifier]);
                }
            }
            return $rows;
        });
    }

    /**
     * @param array{service: string, method: ?string} $definition
     * @return Listener
     */
    private function listener(string $identifier, array $definition): array
    {
        ['service' => $service, 'method' => $method] = $definition;
        $at = $this->places->ofClass($service, $method ?? '__invoke');
        return [
            'identifier' => $identifier === $service ? '' : $identifier,
            'listener' => $service . (in_array($method, [null, '__invoke'], true) ? '' : "::$method"),
            'extension' => $this->places->ownerOf($this->places->ofClass($service)),
            'at' => $at,
        ];
    }

    /**
     * @param list<string> $classes
     * @return array<string, array<array{service: string, method: ?string}>> in the order of the classes
     */
    private function definitions(array $classes): array
    {
        $all = $this->provider->getAllListenerDefinitions();
        return array_filter(array_combine($classes, array_map(static fn(string $class): array => $all[$class] ?? [], $classes)));
    }

    /**
     * @return list<string> the names under which core looks for listeners, in its order
     */
    private static function lineage(string $event): array
    {
        try {
            return [$event, ...array_values(@class_parents($event) ?: []), ...array_values(@class_implements($event) ?: [])];
        } catch (\Error) {
            // Its parent belongs to a package that is not installed.
            return [$event];
        }
    }
}
