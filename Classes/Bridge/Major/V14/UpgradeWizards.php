<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Major\V14;

use DevMcp\Bridge\Major\UpgradeWizards as UpgradeWizardsInterface;
use DevMcp\Bridge\Upgrade\Wizard;
use Psr\Container\ContainerInterface;
use Symfony\Component\Console\Output\NullOutput;
use TYPO3\CMS\Core\Service\UpgradeWizardsService;
use TYPO3\CMS\Core\Upgrades\ChattyInterface;

/**
 * @internal
 */
final readonly class UpgradeWizards implements UpgradeWizardsInterface
{
    public function __construct(private ContainerInterface $container) {}

    public function notDone(): iterable
    {
        $service = $this->container->get(UpgradeWizardsService::class);
        foreach ($service->getUpgradeWizardIdentifiers() as $identifier) {
            if ($service->isWizardDone($identifier)) {
                continue;
            }
            $wizard = $service->getUpgradeWizard($identifier);
            if ($wizard instanceof ChattyInterface) {
                $wizard->setOutput(new NullOutput());
            }
            if ($wizard !== null) {
                yield new Wizard($identifier, $wizard::class, $wizard->getTitle(...), $wizard->updateNecessary(...));
            }
        }
    }
}
