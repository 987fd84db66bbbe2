<?php

declare(strict_types=1);

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Bridge\Major\Major;
use DevMcp\Bridge\TypoScript\Includes\CycleGuard;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Memo;
use DevMcp\Host\Consent\ConsentController;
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
    // The site's own container gets nothing else, so it stays quick to compile and no reader of ours can break it.
    if (!Installation::isServed()) {
        $services->set(ConsentController::class);

        return;
    }
    $services->load('DevMcp\\', '../Classes/*')->exclude([
        '../Classes/{Answer,Context}',
        '../Classes/Bridge/Major/V*',
        '../Classes/Host/{Command,DependencyInjection,Worker}',
        '../Classes/ServiceProvider.php',
    ]);
    $services->set(Memo::class);
    $major = Major::folder();
    foreach (Files::glob(dirname(__DIR__), "/Classes/Bridge/Major/$major/*.php") as $file) {
        $name = basename($file, '.php');
        $services->set("DevMcp\\Bridge\\Major\\$name", "DevMcp\\Bridge\\Major\\$major\\$name");
    }
    $services->get(ContentBlocks::class)->arg('$services', service_locator([
        ContentBlocks::REGISTRY => service(ContentBlocks::REGISTRY)->ignoreOnInvalid(),
        ContentBlocks::TABLES => service(ContentBlocks::TABLES)->ignoreOnInvalid(),
    ]));
    $services->set(Installation::class)->factory([Installation::class, 'current']);
    $services->alias(CycleGuard::REPLACES, CycleGuard::class);
};
