<?php

declare(strict_types=1);

namespace DevMcp\Reader\Search;

/**
 * Whether an item has a name.
 *
 * @template T of object
 *
 * @internal
 */
final readonly class NameVerdict
{
    /**
     * @param T|null $item null if none has it
     * @param list<string> $nearest the names most like it, if none has it
     */
    public function __construct(public string $name, public ?object $item, public array $nearest) {}
}
