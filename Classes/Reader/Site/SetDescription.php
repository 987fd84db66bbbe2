<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

use DevMcp\Bridge\Site\DefinedSetting;
use DevMcp\Context\Location;

/**
 * One set, with the settings that it defines and those that it gives a value.
 *
 * @internal
 */
final readonly class SetDescription
{
    /**
     * @param list<DefinedSetting> $definitions
     * @param array<string, mixed> $values by key, not masked
     */
    public function __construct(
        public string $name,
        public ?string $label,
        public ?Location $folder,
        public array $definitions,
        public array $values,
    ) {}
}
