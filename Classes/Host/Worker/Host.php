<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Refusal;
use DevMcp\Tool\BuiltInTool;

/**
 * What a child runs its call on: a booted TYPO3, or what is left without one.
 *
 * @internal
 */
interface Host
{
    /**
     * Work that a spare child can do while it waits.
     */
    public function warmUp(): void;

    /**
     * Called when the order has arrived, which may be long after the fork.
     */
    public function beginCall(): void;

    /**
     * Makes this backend user the current one.
     *
     * @return array<string, mixed> its row
     * @throws Refusal
     */
    public function signIn(string $user): array;

    /**
     * @return array<string, ToolInterface>
     */
    public function tools(): array;

    /**
     * Without the project's tools and listeners.
     *
     * @return array<string, BuiltInTool>
     */
    public function builtInTools(): array;

    /**
     * @param array<string, mixed> $arguments
     */
    public function execute(ToolInterface $tool, array $arguments): mixed;

    /**
     * Closes what the other side should not see dropped, and what must not be inherited.
     */
    public function disconnect(): void;
}
