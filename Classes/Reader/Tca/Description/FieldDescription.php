<?php

declare(strict_types=1);

namespace DevMcp\Reader\Tca\Description;

use DevMcp\Reader\Tca\TcaEdit;

/**
 * @internal
 */
final readonly class FieldDescription
{
    /**
     * @param list<TcaEdit> $history
     * @param array<mixed> $column its TCA
     * @param list<Choice> $items
     * @param list<string> $shownInTypes
     */
    public function __construct(
        public ?string $label,
        public array $history,
        public array $column,
        public array $items,
        public array $shownInTypes,
    ) {}
}
