<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

use DevMcp\Reader\Tca\TcaEdit;

/**
 * @internal
 */
final readonly class TypeDescription
{
    /**
     * @param list<TcaEdit> $history
     * @param list<FieldEntry> $fields in the order of the form
     * @param array<mixed> $settings its icon, and what the fields do not show
     */
    public function __construct(
        public ?string $label,
        public array $history,
        public array $fields,
        public array $settings,
    ) {}
}
