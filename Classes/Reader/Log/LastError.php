<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * The outcome of the search for the newest error.
 *
 * @internal
 */
final readonly class LastError
{
    /**
     * @param array<string, mixed>|null $entry as in a LogPage; null if no error was found
     * @param string|null $note what could not be searched
     */
    public function __construct(public ?array $entry, public ?string $note) {}
}
