<?php

declare(strict_types=1);

namespace DevMcp\Check\Upgrade;

use DevMcp\Check\Legacy\Check;
use DevMcp\Check\Legacy\Finding;
use DevMcp\Check\Legacy\Scope;
use DevMcp\Reader\Code\Places;
use DevMcp\Runtime\Failure;
use DevMcp\Simulation\Sandbox\Sandbox;
use Psr\Container\ContainerInterface;
use Symfony\Component\Console\Output\NullOutput;

/**
 * @internal
 */
final readonly class PendingWizards implements Check
{
    /** Core has these since TYPO3 14. */
    private const SERVICES = ['TYPO3\CMS\Core\Service\UpgradeWizardsService', 'TYPO3\CMS\Install\Service\UpgradeWizardsService'];
    private const CHATTY = ['TYPO3\CMS\Core\Upgrades\ChattyInterface', 'TYPO3\CMS\Install\Updates\ChattyInterface'];

    public function __construct(private ContainerInterface $container, private Sandbox $sandbox, private Places $places) {}

    public function name(): string
    {
        return 'wizards';
    }

    public function run(Scope $scope): iterable
    {
        $id = array_values(array_filter(self::SERVICES, $this->container->has(...)))[0] ?? throw new Failure('It needs EXT:install: composer require --dev typo3/cms-install');
        // Some wizards write when they are only asked.
        $this->sandbox->enter();
        $service = $this->container->get($id);
        foreach ($service->getUpgradeWizardIdentifiers() as $identifier) {
            $wizard = $service->isWizardDone($identifier) ? null : $service->getUpgradeWizard($identifier);
            $at = $wizard === null ? null : $this->places->ofClass($wizard::class);
            if ($wizard === null || (!$scope->isWholeProject() && !$scope->covers($at))) {
                continue;
            }
            if (array_intersect(self::CHATTY, class_implements($wizard) ?: []) !== []) {
                $wizard->setOutput(new NullOutput());
            }
            // getWizardInformationByIdentifier() would also ask for the description, for which some do all their work again.
            if ($wizard->updateNecessary()) {
                yield Finding::warning('wizard-pending', $scope->covers($at) ? $at : null, "An upgrade wizard is pending: {$wizard->getTitle()}", "Run vendor/bin/typo3 upgrade:run $identifier");
            }
        }
    }
}
