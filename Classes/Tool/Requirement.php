<?php

declare(strict_types=1);

namespace DevMcp\Tool;

use DevMcp\Context\Permit;

/**
 * What a caller would need to get a tool.
 *
 * @internal
 */
final readonly class Requirement
{
    /** @param list<Permit> $scopes none if it takes an admin, whom no scope makes */
    private function __construct(public array $scopes) {}

    public static function admin(): self
    {
        return new self([]);
    }

    /** @param non-empty-list<Permit> $scopes */
    public static function scopes(array $scopes): self
    {
        return new self($scopes);
    }

    public function describe(): string
    {
        if ($this->scopes === []) {
            return 'needs an admin';
        }

        return 'needs the scope ' . implode(' and ', array_column($this->scopes, 'value'));
    }
}
