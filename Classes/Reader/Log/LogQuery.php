<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * Which entries of a log are wanted.
 *
 * @internal
 */
final readonly class LogQuery
{
    /**
     * @param int $bytes what the entries and the names of their files may take of an answer
     * @param LogLevel $level this one and worse
     * @param bool $isFull whether messages, traces and context stay whole
     * @param int|null $since a Unix time
     */
    public function __construct(
        public int $count,
        public int $bytes,
        public LogLevel $level,
        public bool $isFull,
        public ?string $search = null,
        public ?int $since = null,
    ) {}
}
