<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Registry;

use Psr\Container\ContainerInterface;
use TYPO3\CMS\Backend\Module\ModuleInterface;
use TYPO3\CMS\Backend\Module\ModuleRegistry;

/**
 * All backend modules, whoever may open them. Reading them is slow, so nothing is fetched before it is asked for.
 *
 * @internal
 */
final readonly class BackendModules
{
    public function __construct(private ContainerInterface $container) {}

    /** @return array<array<string, mixed>> the merged Modules.php of all extensions, by identifier */
    public function configuration(): array
    {
        return $this->container->get('backend.modules')->getArrayCopy();
    }

    /** @return array<string, ModuleInterface> by identifier, in the order of the menu */
    public function registered(): array
    {
        return $this->container->get(ModuleRegistry::class)->getModules();
    }
}
