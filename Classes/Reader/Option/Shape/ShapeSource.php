<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Shape;

use DevMcp\Reader\Option\Options;
use DevMcp\Reader\Option\OptionSource;

/**
 * A language whose positions are shapes, so that its rule and the lookup know the same.
 *
 * @internal
 */
abstract class ShapeSource implements OptionSource
{
    public function optionsAt(string $path): ?Options
    {
        return $this->top()->at($path === '' ? [] : explode('.', $path))?->options;
    }

    public function starts(): array
    {
        return array_values(array_diff(array_map(strval(...), array_keys($this->top()->below)), [Shape::ANY]));
    }

    /** Where the paths of the lookup begin. */
    abstract protected function top(): Shape;
}
