<?php

declare(strict_types=1);

namespace DevMcp\Check\Rule\Event;

use DevMcp\Check\Group;
use DevMcp\Check\Level;
use DevMcp\Check\Problem;
use DevMcp\Check\ProjectRule;
use DevMcp\Check\RuleDefinition;
use DevMcp\Check\Scope;
use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Code\Methods;
use DevMcp\Reader\Registry\Listeners;

/**
 * @internal
 */
final readonly class MissingListenerMethod implements ProjectRule
{
    public function __construct(private Listeners $listeners) {}

    public static function definition(): RuleDefinition
    {
        return new RuleDefinition(
            code: 'event-method',
            group: Group::Events,
            level: Level::Error,
            summary: 'A listener is registered with a method that its class does not have.',
            reason: 'TYPO3 throws an exception each time that the event is dispatched.',
        );
    }

    public function checkProject(Scope $scope): iterable
    {
        foreach ($this->listeners->all() as $listener) {
            if ($listener->at === null || !$scope->covers($listener->at) || !ClassLocator::exists($listener->event)) {
                continue;
            }
            if (self::isUncallable($listener->service, $listener->method)) {
                yield new Problem(
                    $listener->at,
                    "The listener $listener->service has no method $listener->method.",
                    'Add it, or name the method in the registration.',
                );
            }
        }
    }

    /** __call() stands in for any method but __invoke(). */
    private static function isUncallable(string $class, string $method): bool
    {
        return $method === '__invoke' ? !method_exists($class, $method) : Methods::isMissing($class, $method);
    }
}
