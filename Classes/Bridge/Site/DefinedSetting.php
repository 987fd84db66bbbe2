<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Site;

/**
 * A setting as a set defines it.
 *
 * @internal
 */
final readonly class DefinedSetting
{
    /**
     * @param string $label not yet translated
     * @param list<int|string> $choices
     */
    public function __construct(
        public string $key,
        public string $type,
        public bool $isReadOnly,
        public mixed $default,
        public string $label,
        public array $choices,
    ) {}
}
