<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Trace;

use DevMcp\Context\Location;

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

    public function location(): Location
    {
        return self::locate($this->at);
    }

    /** @deprecated until the tracer gives locations */
    public static function locate(string $at): Location
    {
        if (preg_match('/^(\w+):(\d+):(\w+)(?::(\d+))?$/', $at, $parts) === 1) {
            return Location::inRecord($parts[1], (int) $parts[2], $parts[3], (int) ($parts[4] ?? 0) ?: null);
        }

        return preg_match('/^(.+):(\d+)$/', $at, $parts) === 1
            ? Location::inFile($parts[1], (int) $parts[2])
            : Location::described($at);
    }
}
