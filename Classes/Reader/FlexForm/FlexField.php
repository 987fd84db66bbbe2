<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

/**
 * A field of a data structure, with its labels translated.
 *
 * @internal
 */
final readonly class FlexField
{
    /**
     * @param array<mixed> $config
     * @param list<array{mixed, ?string}> $items the value and label of each
     * @param mixed $condition its displayCond: a string, or an array for AND and OR
     */
    public function __construct(
        public string $name,
        public bool $isSection,
        public ?string $label,
        public array $config,
        public array $items,
        public mixed $condition,
        public ?int $line,
    ) {}
}
