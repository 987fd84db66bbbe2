<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Fault;
use DevMcp\Runtime\Failure;

/**
 * Stands in for a tool that cannot be created, so that a call to it says why.
 *
 * @internal
 */
final readonly class BrokenTool implements ToolInterface
{
    public function __construct(private string $class, private Fault $fault) {}

    public function getName(): string
    {
        try {
            if (is_subclass_of($this->class, ToolInterface::class)) {
                // Most names are constants, which need no constructor.
                return (new \ReflectionClass($this->class))->newInstanceWithoutConstructor()->getName();
            }
        } catch (\Throwable) {
            // The name of the class has to do.
        }

        return strtr($this->class, '\\', '.');
    }

    public function getDescription(): string
    {
        return 'This tool cannot be created at present. Call it to see why.';
    }

    public function getInputSchema(): array
    {
        return ['type' => 'object', 'additionalProperties' => true];
    }

    public function isReadOnly(): bool
    {
        return false;
    }

    public function execute(array $arguments): never
    {
        throw new Failure("The tool $this->class cannot be created: " . $this->fault->describe());
    }
}
