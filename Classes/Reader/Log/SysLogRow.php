<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

/**
 * A row of sys_log, in the form that `src/logs` reads.
 *
 * @internal
 */
final readonly class SysLogRow
{
    /** @param int $position its uid */
    public function __construct(
        public int $time,
        public LogLevel $level,
        public string $component,
        public string $request,
        public string $body,
        public int $position,
    ) {}
}
