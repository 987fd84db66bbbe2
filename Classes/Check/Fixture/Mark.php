<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

/**
 * A finding that a fixture expects.
 *
 * @internal
 */
final readonly class Mark
{
    /**
     * @param int|null $line among the step's lines, from 1; null for the step's file as a whole, or with $at
     * @param string|null $at a place outside the step, such as `pages:3`; `project` for a finding without one
     * @param list<string> $texts parts of the message or the fix
     */
    public function __construct(public string $level, public ?int $line, public ?string $at, public array $texts) {}
}
