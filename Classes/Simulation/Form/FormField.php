<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Form;

/**
 * A field that the record type lists, as the form engine has processed it.
 *
 * @internal
 */
final readonly class FormField
{
    /** @param list<FormItem> $items */
    public function __construct(
        public string $name,
        public ?string $label,
        public ?string $tab,
        public bool $isShown,
        public bool $isInHiddenPalette,
        public bool $isReadOnly,
        public array $items,
    ) {}
}
