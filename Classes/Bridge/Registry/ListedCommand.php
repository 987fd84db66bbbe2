<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

/**
 * What is known of a console command without creating it.
 *
 * @internal
 */
final readonly class ListedCommand
{
    /** @param list<string> $aliases */
    public function __construct(public string $name, public string $description, public array $aliases) {}
}
