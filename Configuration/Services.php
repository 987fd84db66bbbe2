<?php

declare(strict_types=1);

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Host\DependencyInjection\SnapshotPass;
use DevMcp\Host\DependencyInjection\ToolPass;
use DevMcp\Reader\Content\ContentBlocks;
use Symfony\Component\DependencyInjection\Compiler\PassConfig;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Loader\Configurator\ContainerConfigurator;

use function Symfony\Component\DependencyInjection\Loader\Configurator\service;
use function Symfony\Component\DependencyInjection\Loader\Configurator\service_locator;

return static function (ContainerConfigurator $configurator, ContainerBuilder $container): void {
    $container->registerForAutoconfiguration(ToolInterface::class)->addTag(ToolPass::TAG);
    $container->addCompilerPass(new ToolPass());
    $container->addCompilerPass(new SnapshotPass(), PassConfig::TYPE_BEFORE_REMOVING);

    $services = $configurator->services()->defaults()->autowire()->autoconfigure();
    $services->load('DevMcp\\', '../Classes/*')->exclude([
        '../Classes/{Answer,Context}',
        '../Classes/Host/{Command,DependencyInjection,Worker}',
        '../Classes/ServiceProvider.php',
    ]);
    $services->set(Memo::class);
    $services->get(ContentBlocks::class)->arg('$services', service_locator([
        ContentBlocks::REGISTRY => service(ContentBlocks::REGISTRY)->ignoreOnInvalid(),
        ContentBlocks::TABLES => service(ContentBlocks::TABLES)->ignoreOnInvalid(),
    ]));
    $services->set(Installation::class)->factory([Installation::class, 'current']);
};
