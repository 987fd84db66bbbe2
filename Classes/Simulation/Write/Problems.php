<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * Collects all that is wrong with a batch, so that one refusal can name it.
 *
 * @internal
 */
final class Problems
{
    /** @var list<string> */
    private array $lines = [];

    /** @param string|null $problem null if there is none */
    public function note(string $subject, ?string $problem): void
    {
        if ($problem !== null) {
            $this->lines[] = Core::shorten($subject, 200) . ": $problem";
        }
    }

    public function isEmpty(): bool
    {
        return $this->lines === [];
    }

    /** @throws Failure */
    public function refuseIfAny(): void
    {
        if (!$this->isEmpty()) {
            throw new Failure(implode("\n", $this->lines));
        }
    }
}
