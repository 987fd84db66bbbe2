<?php

declare(strict_types=1);

namespace DevMcp\Reader\Site;

/**
 * @internal
 */
final readonly class SetSummary
{
    /** @param list<string> $dependencies */
    public function __construct(public string $name, public ?string $extension, public array $dependencies) {}
}
