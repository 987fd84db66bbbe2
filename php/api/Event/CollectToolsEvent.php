<?php

declare(strict_types=1);

namespace BalatD\DevMcp\Event;

use BalatD\DevMcp\Mcp\ToolInterface;

/**
 * Decides which tools are announced and which a call can reach. Fires for every tool list and every call.
 */
final class CollectToolsEvent
{
    /**
     * @param array<string, ToolInterface> $tools keyed by name
     */
    public function __construct(private array $tools) {}

    /**
     * @return array<string, ToolInterface>
     */
    public function getTools(): array
    {
        return $this->tools;
    }

    public function hasTool(string $name): bool
    {
        return isset($this->tools[$name]);
    }

    /**
     * Takes the place of a tool with the same name.
     */
    public function addTool(ToolInterface $tool): void
    {
        $this->tools[$tool->getName()] = $tool;
    }

    public function removeTool(string $name): void
    {
        unset($this->tools[$name]);
    }
}
