<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\Language;

use DevMcp\Reader\Option\Entry\Entry;
use DevMcp\Reader\Option\Shape\Readers;
use DevMcp\Reader\Option\Shape\Shape;
use DevMcp\Reader\Option\Shape\ShapeSource;

/**
 * What may stand in a FlexForm. Its fields are columns of the TCA.
 *
 * @internal
 */
final class FlexFormShapes extends ShapeSource
{
    private const READERS = '\w*Flex\w+|EvaluateDisplayConditions';

    private ?Shape $top = null;

    public function __construct(private readonly Readers $readers, private readonly TcaShapes $tca) {}

    public function language(): string
    {
        return 'flexform';
    }

    public function top(): Shape
    {
        if ($this->top !== null) {
            return $this->top;
        }
        $field = $this->tca->column(null);
        $container = $this->level('A container of a section', 'type title el', ['el' => Shape::each($field)]);
        $section = $this->level('A section', 'type title section el displayCond', ['el' => Shape::each($container)]);
        $elements = Shape::each(static fn(Entry $entry): Shape => self::isSection($entry) ? $section : $field);
        $rootKeys = 'type el sheetTitle sheetDescription sheetShortDescr displayCond';
        $root = $this->level('The ROOT of a sheet', $rootKeys, ['el' => $elements]);
        $sheets = Shape::each($this->level('A sheet', 'ROOT', ['ROOT' => $root]));

        return $this->top = $this->level('A FlexForm', 'meta sheets ROOT', ['sheets' => $sheets, 'ROOT' => $root]);
    }

    /** @param array<string, Shape> $below */
    private function level(string $position, string $keys, array $below): Shape
    {
        return new Shape($position, $this->readers->named($keys, self::READERS), $below, changelogTopic: 'FlexForm');
    }

    private static function isSection(Entry $entry): bool
    {
        return $entry->child('config') === null && ($entry->child('section') ?? $entry->child('el')) !== null;
    }
}
