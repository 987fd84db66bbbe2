<?php

declare(strict_types=1);

namespace BalatD\DevMcp\Event;

use BalatD\DevMcp\Mcp\ToolInterface;

/**
 * Fires after every call that did not fail. A listener may replace the result, or veto it by throwing.
 */
final class AfterToolExecutionEvent
{
    /**
     * @param array<string, mixed> $arguments
     */
    public function __construct(
        private readonly ToolInterface $tool,
        private readonly array $arguments,
        private mixed $result,
    ) {}

    public function getTool(): ToolInterface
    {
        return $this->tool;
    }

    /**
     * @return array<string, mixed>
     */
    public function getArguments(): array
    {
        return $this->arguments;
    }

    public function getResult(): mixed
    {
        return $this->result;
    }

    public function setResult(mixed $result): void
    {
        $this->result = $result;
    }
}
