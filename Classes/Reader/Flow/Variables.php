<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Php\View;
use DevMcp\Reader\Flow\Shape\Fields;
use DevMcp\Reader\Flow\Shape\Nothing;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Shapes;
use DevMcp\Reader\Flow\Shape\Unknown;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The variables of one scope, each with its shape and the place that sets it. A clone is a scope of its own.
 *
 * @internal
 */
#[Exclude]
final class Variables
{
    /** @var array<Shape> by name */
    public array $shapes = [];

    /** @var array<Location|null> by name */
    public array $origins = [];

    /** Why there may be other variables than these. Null if there are none. */
    public ?string $openBecause = null;

    public function set(string $name, Shape $shape, ?Location $origin): void
    {
        $this->shapes[$name] = $shape instanceof View ? new Unknown() : $shape;
        $this->origins[$name] = $origin;
    }

    /** Sets a variable that may also keep the value that it had. */
    public function add(string $name, Shape $shape, ?Location $origin): void
    {
        $before = $this->shapes[$name] ?? new Nothing();
        $this->set($name, Shapes::join($before, $shape), $this->origins[$name] ?? $origin);
    }

    public function open(string $reason): void
    {
        $this->openBecause ??= $reason;
    }

    /** The scope as `{_all}` gives it. */
    public function asArray(): Fields
    {
        return new Fields($this->shapes, $this->openBecause === null ? null : new Unknown());
    }
}
