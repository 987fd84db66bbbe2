<?php

declare(strict_types=1);

namespace DevMcp\Reader\FlexForm;

/**
 * @internal
 */
final readonly class FlexSheet
{
    /** @param list<FlexField> $fields */
    public function __construct(public string $name, public ?string $title, public array $fields) {}
}
