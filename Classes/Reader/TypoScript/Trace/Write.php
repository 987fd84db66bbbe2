<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Trace;

/**
 * One statement's effect on one path.
 *
 * @internal
 */
final class Write
{
    /**
     * @param string|null $value null if the statement removed the path
     * @param string $at the file and line, or the record, that has the value's text
     * @param list<string> $via the copies and modifiers that it went through
     * @param list<string> $from the paths that it was copied from
     * @param list<string> $constants the constants in it
     */
    public function __construct(
        public ?string $value,
        public string $at,
        public array $via = [],
        public array $from = [],
        public array $constants = [],
    ) {}
}
