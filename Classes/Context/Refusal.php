<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * The caller may not do this, or anything.
 *
 * @internal
 */
final class Refusal extends \RuntimeException
{
    /** @param list<Permit> $lackingScopes those that would lift the refusal; none if no scope would */
    public function __construct(string $message, public readonly array $lackingScopes = [])
    {
        parent::__construct($message);
    }
}
