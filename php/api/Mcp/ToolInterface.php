<?php

declare(strict_types=1);

namespace BalatD\DevMcp\Mcp;

/**
 * A tool that agents can call. Every service that implements this is offered, from any extension.
 *
 * Each call runs in a process of its own, so nothing in memory survives from one call to the next.
 */
interface ToolInterface
{
    /**
     * Up to 128 letters, digits, "_", "-" and ".". The name of a built-in tool replaces that tool.
     */
    public function getName(): string;

    public function getDescription(): string;

    /**
     * @return array<string, mixed> a JSON Schema of type "object"
     */
    public function getInputSchema(): array;

    /**
     * A tool that returns false gets the site's real page caches and logs, and clients may ask before they call it.
     */
    public function isReadOnly(): bool;

    /**
     * An exception becomes a tool error with its message.
     *
     * @param array<string, mixed> $arguments valid against the input schema
     * @return mixed anything that JSON can hold; a string goes out as plain text
     */
    public function execute(array $arguments): mixed;
}
