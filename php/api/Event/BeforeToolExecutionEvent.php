<?php

declare(strict_types=1);

namespace BalatD\DevMcp\Event;

use BalatD\DevMcp\Mcp\ToolInterface;

/**
 * Fires before every tool. A listener may change the arguments, answer in the tool's place, or veto by throwing.
 */
final class BeforeToolExecutionEvent
{
    private bool $hasResult = false;
    private mixed $result = null;

    /**
     * @param array<string, mixed> $arguments
     */
    public function __construct(private readonly ToolInterface $tool, private array $arguments) {}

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

    /**
     * @param array<string, mixed> $arguments
     */
    public function setArguments(array $arguments): void
    {
        $this->arguments = $arguments;
    }

    /**
     * Skips the tool, even with null.
     */
    public function setResult(mixed $result): void
    {
        $this->result = $result;
        $this->hasResult = true;
    }

    public function hasResult(): bool
    {
        return $this->hasResult;
    }

    public function getResult(): mixed
    {
        return $this->result;
    }
}
