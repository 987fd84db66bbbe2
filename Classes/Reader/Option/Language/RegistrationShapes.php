<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * What may stand in the files that register backend modules and middlewares.
 *
 * @internal
 */
final class RegistrationShapes extends ShapeSource
{
    private const MODULE_READERS = 'Classes/Module/\w+';

    public function __construct(private readonly Readers $readers) {}

    public function language(): string
    {
        return 'registration';
    }

    public function module(): Shape
    {
        $holders = ['configuration', 'moduleConfiguration'];
        $routeKeys = $this->readers->named('target path methods access referrer parameters redirect', '\w*Rout\w+');
        $route = new Shape('A route of a module', $routeKeys, tolerance: Tolerance::Open, required: ['target']);
        $appearance = $this->readers->under(['getAppearance', 'appearance'], '\w*Module\w*');

        return new Shape('A backend module', $this->readers->under($holders, self::MODULE_READERS), [
            'routes' => Shape::each($route),
            'labels' => new Shape('The labels of a module', $this->readers->under(['labels'], self::MODULE_READERS)),
            'position' => new Shape('The position of a module', $this->readers->under(['position'], 'ModuleFactory')),
            'appearance' => new Shape('The appearance of a module', $appearance, holders: ['getAppearance']),
        ], changelogTopic: 'module');
    }

    /** @param \Closure(string, string): bool $hasTarget whether any file gives a middleware of a stack its class */
    public function middlewares(\Closure $hasTarget): Shape
    {
        $stack = fn(Entry $stack): Shape => Shape::each(
            fn(Entry $entry): Shape => $this->middleware(
                $entry->child('disabled') === null && !$hasTarget((string) $stack->name, (string) $entry->name),
            ),
        );
        $stacks = $this->readers->named('frontend backend', 'MiddlewareStackResolver');

        return new Shape('RequestMiddlewares.php', $stacks, [Shape::ANY => $stack], tolerance: Tolerance::Open);
    }

    protected function top(): Shape
    {
        return new Shape('', below: ['module' => $this->module(), 'middleware' => $this->middleware(true)]);
    }

    private function middleware(bool $needsTarget): Shape
    {
        $options = $this->readers->under(['middleware'], 'MiddlewareStackResolver')
            + $this->readers->named('before after', 'DependencyOrderingService');

        return new Shape('A middleware', $options, holders: ['middleware'], required: $needsTarget ? ['target'] : []);
    }
}
