<?php

declare(strict_types=1);

namespace DevMcp\Check\Upgrade;

use DevMcp\Check\Check;
use DevMcp\Check\Finding;
use DevMcp\Check\Scope;
use DevMcp\Code\Places;
use DevMcp\Database\Sandbox\Sandbox;
use DevMcp\Runtime\Failure;
use Psr\Container\ContainerInterface;

/**
 * @internal
 */
final readonly class PendingWizards implements Check
{
    /** Core has it since TYPO3 14. */
    private const SERVICES = ['TYPO3\CMS\Core\Service\UpgradeWizardsService', 'TYPO3\CMS\Install\Service\UpgradeWizardsService'];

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
            $wizard = $service->isWizardDone($identifier) ? null : $service->getWizardInformationByIdentifier($identifier);
            if ($wizard['shouldRenderWizard'] ?? false) {
                $at = $this->places->ofClass($wizard['class']);
                yield Finding::warning('wizard-pending', $scope->covers($at) ? $at : null, "An upgrade wizard is pending: $wizard[title]", "Run vendor/bin/typo3 upgrade:run $identifier");
            }
        }
    }
}
