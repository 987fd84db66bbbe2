<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Reader\Flow\Shape\Shape;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The state of one object while its methods are being read.
 *
 * @internal
 */
#[Exclude]
final class Execution
{
    /** @var array<string, Shape> the properties that have been written */
    public array $properties = [];

    /** @var list<View> those that the code has made */
    public array $views = [];

    /** @var list<Method> the methods that have been entered and not left */
    public array $stack = [];

    /** How many calls have been followed. */
    public int $calls = 0;

    public function __construct(public readonly string $class) {}

    public function newView(ViewType $type): View
    {
        $view = new View($type);
        $this->views[] = $view;

        return $view;
    }
}
