<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Fault;
use DevMcp\Context\Installation;
use DevMcp\Host\DependencyInjection\ToolPass;
use DevMcp\Tool\BuiltInTool;
use Psr\Container\ContainerInterface;

/**
 * The tools in the container. Built-in ones are created once, in the template. The project's are created for
 * each call, since their constructors may read state that changes.
 *
 * @internal
 */
final class ToolServices
{
    /** @var array<string, BuiltInTool> */
    private array $builtIn = [];

    /** @var array<string, string> classes by service id */
    private array $custom = [];

    public function __construct(private readonly ContainerInterface $container, Installation $installation)
    {
        foreach ($container->get(ToolPass::INDEX) as $id => $class) {
            $id = (string) $id;
            if (!is_subclass_of($id, BuiltInTool::class)) {
                $this->custom[$id] = $class;
            } elseif ($id::isOffered($installation)) {
                $tool = $container->get($id);
                $this->builtIn[$tool->getName()] = $tool;
            }
        }
        ksort($this->builtIn);
    }

    /**
     * @return array<string, BuiltInTool>
     */
    public function builtIn(): array
    {
        return $this->builtIn;
    }

    /**
     * Only for a spare child, since a compile error would end the template.
     */
    public function loadCustomClasses(): void
    {
        foreach ($this->custom as $class) {
            try {
                class_exists($class);
            } catch (\Throwable) {
                // tools() will say what is wrong with it.
            }
        }
    }

    /**
     * @return array<string, ToolInterface>
     */
    public function tools(): array
    {
        $tools = $this->builtIn;
        foreach ($this->custom as $id => $class) {
            try {
                $tool = $this->container->get($id);
                if (!$tool instanceof ToolInterface) {
                    throw new \LogicException('It does not implement ToolInterface.');
                }
                $tools[$tool->getName()] = $tool;
            } catch (\Throwable $error) {
                $broken = new BrokenTool($class, Fault::of($error));
                $tools[$broken->getName()] = $broken;
            }
        }
        return $tools;
    }
}
