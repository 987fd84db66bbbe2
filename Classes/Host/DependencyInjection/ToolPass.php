<?php

declare(strict_types=1);

namespace DevMcp\Host\DependencyInjection;

use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;

/**
 * Lets the tools be created one by one, so that a constructor that throws costs only its own tool.
 *
 * @internal
 */
final class ToolPass implements CompilerPassInterface
{
    public const TAG = 'devmcp.tool';

    /** A service that maps the id of each tool to its class. */
    public const INDEX = 'devmcp.tool_index';

    public function process(ContainerBuilder $container): void
    {
        $classes = [];
        foreach (array_keys($container->findTaggedServiceIds(self::TAG)) as $id) {
            $definition = $container->getDefinition($id);
            if (!$definition->isAbstract()) {
                $classes[$id] = $definition->setPublic(true)->getClass() ?? $id;
            }
        }
        $container->register(self::INDEX, \ArrayObject::class)->setArguments([$classes])->setPublic(true);
    }
}
