<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * A stretch of a log, newest first.
 *
 * @internal
 */
final readonly class LogPage
{
    /**
     * @param list<array<string, mixed>> $entries as `src/logs` has shaped them for an answer
     * @param list<int> $before for each file, how many of its bytes are older than this page
     * @param int $rowsRead how many of the given rows of sys_log it covers
     * @param bool $isComplete whether nothing older is left
     */
    public function __construct(
        public array $entries,
        public array $before,
        public int $rowsRead,
        public bool $isComplete,
    ) {}

    public function olderBytes(): int
    {
        return array_sum($this->before);
    }

    /** What the argument `before` takes to go on from here. */
    public function cursor(): string
    {
        return implode(',', $this->before);
    }
}
