<?php

declare(strict_types=1);

namespace DevMcp\Reader\Registry;

use DevMcp\Context\Location;

/**
 * @internal
 */
final readonly class CommandDetails
{
    /** @param list<CommandParameter> $parameters */
    public function __construct(
        public string $name,
        public string $description,
        public string $synopsis,
        public string $class,
        public ?string $extension,
        public ?Location $at,
        public array $parameters,
        public string $help,
    ) {}
}
