<?php

declare(strict_types=1);

namespace DevMcp\Check\Reference;

use DevMcp\Answer\Nearest;
use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Registry\Events;
use DevMcp\Reader\Registry\Services;

/**
 * Listeners that are never called.
 *
 * @internal
 */
final readonly class Listeners implements Check
{
    public function __construct(private Events $events, private Services $services) {}

    public function name(): string
    {
        return 'events';
    }

    public function run(Scope $scope): iterable
    {
        foreach ($this->events->listeners() as ['event' => $event, 'listener' => $listener, 'at' => $at]) {
            [$class, $method] = explode('::', $listener) + [1 => '__invoke'];
            if ($at !== null && $scope->covers($at) && !ClassLocator::exists($event)) {
                $fix = Nearest::suggest($event, array_diff(array_keys($this->events->all()), [$event]), 'Import the class, or use list_events.');
                // It may listen to an optional extension, or to another version of TYPO3.
                $short = (string) strrchr("\\$event", '\\');
                $isMistake = !str_starts_with($event, 'TYPO3\\') && ClassLocator::folder($event) !== null
                    || array_filter(array_keys($this->events->all()), static fn(string $each): bool => $each !== $event && levenshtein((string) strrchr($each, '\\'), $short) <= 2) !== [];
                yield Finding::error('event-missing', $at, "$listener listens to $event, which does not exist, so it is never called.", $fix)->asWarningIf(!$isMistake);
            } elseif ($at !== null && $scope->covers($at) && !method_exists($class, $method)) {
                yield Finding::error('event-method', $at, "The listener $class has no method $method.", 'Add it, or name the method in the registration.');
            }
        }
        foreach ($scope->files('php') as $file) {
            foreach ($file->matches('/#\[\s*[\w\\\\]*(AsEventListener|AsCommand|AsController|UpgradeWizard)\b/') as $at => [, $attribute]) {
                $class = (preg_match('/\bnamespace\s+([\w\\\\]+)/', $file->code(), $namespace) === 1 ? "$namespace[1]\\" : '') . basename($file->path, '.php');
                $tagged = array_filter($this->services->matching($class, null), static fn(array $service): bool => isset($service['tags']) && in_array($class, Services::names($service), true));
                if ($tagged === [] && !str_contains($file->code(), 'abstract class')) {
                    $fix = 'Load the class in Configuration/Services.yaml, with autoconfigure: true.';
                    yield Finding::error('event-unregistered', $at, "#[$attribute] has no effect, since $class is no autoconfigured service.", $fix);
                }
                break;
            }
        }
    }
}
