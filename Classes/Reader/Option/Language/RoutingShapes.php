<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Option;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\Tolerance;

/**
 * What may stand in a route enhancer and its aspects: what the class of its type reads.
 *
 * @internal
 */
final class RoutingShapes
{
    private const HOLDERS = ['configuration', 'settings'];
    private const ROUTE_KEYS = 'routePath _controller _arguments defaults requirements static';

    /** @var array<string, array<string, Option>> by class */
    private array $options = [];

    public function __construct(private readonly Readers $readers) {}

    public function enhancers(): Shape
    {
        return Shape::each($this->enhancer(...));
    }

    private function enhancer(Entry $enhancer): Shape
    {
        $routeKeys = $this->readers->named(self::ROUTE_KEYS, '\w+Enhancer');
        $aspect = fn(Entry $aspect): Shape => $this->ofType('An aspect', 'aspects', $aspect, []);

        return $this->ofType('A route enhancer', 'enhancers', $enhancer, [
            'aspects' => Shape::each($aspect),
            'routes' => Shape::each(new Shape('A route', $routeKeys, tolerance: Tolerance::Open)),
        ]);
    }

    /** @param array<string, Shape> $below */
    private function ofType(string $position, string $kind, Entry $entry, array $below): Shape
    {
        $classes = array_filter((array) ($GLOBALS['TYPO3_CONF_VARS']['SYS']['routing'][$kind] ?? []), is_string(...));
        // The name of the entry stands for its type in a lookup.
        $type = $entry->valueOf('type') ?? ($entry->children === [] ? $entry->name : null);
        $class = $classes[$type ?? ''] ?? null;
        $common = $kind === 'enhancers'
            ? $this->readers->under(['enhancerConfiguration'], 'PageRouter')
            : $this->readers->under(['settings'], 'AspectFactory');
        if ($class === null || !$this->readers->isCoreClass($class)) {
            $options = array_merge(...array_values(array_map($this->optionsOf(...), $classes)));

            return new Shape($position, $common + $options, $below, self::HOLDERS, Tolerance::Open);
        }
        $otherTypes = function (string $key) use ($classes): ?string {
            $types = array_filter($classes, fn(string $other): bool => isset($this->optionsOf($other)[$key]));

            return $types === [] ? null : 'Remove it: it is for the type ' . implode(', ', array_keys($types)) . '.';
        };
        $options = $common + $this->optionsOf($class);

        return new Shape("$position of the type $type", $options, $below, otherTypes: $otherTypes);
    }

    /** @return array<string, Option> */
    private function optionsOf(string $class): array
    {
        return $this->options[$class] ??= $this->readers->inClass($class, self::HOLDERS);
    }
}
