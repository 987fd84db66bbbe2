<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use DevMcp\Answer\Tree;
use DevMcp\Bridge\Access\Users;
use DevMcp\Bridge\Boot\ErrorHandler;
use DevMcp\Bridge\Boot\GatedLogManager;
use DevMcp\Bridge\Boot\PrivateCaches;
use DevMcp\Bridge\Boot\RequestState;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Tca\TcaRecorder;
use DevMcp\Context\Installation;
use DevMcp\Host\Consent\Facts;
use DevMcp\Reader\Log\LogFiles;
use DevMcp\Runtime\Failure;
use Psr\Container\ContainerInterface;
use Psr\EventDispatcher\EventDispatcherInterface;
use TYPO3\CMS\Core\Authentication\CommandLineUserAuthentication;
use TYPO3\CMS\Core\Cache\CacheManager;
use TYPO3\CMS\Core\Configuration\ConfigurationManager;
use TYPO3\CMS\Core\Configuration\Extension\ExtLocalconfFactory;
use TYPO3\CMS\Core\Configuration\Extension\ExtTablesFactory;
use TYPO3\CMS\Core\Context\Context;
use TYPO3\CMS\Core\Context\UserAspect;
use TYPO3\CMS\Core\Context\VisibilityAspect;
use TYPO3\CMS\Core\Context\WorkspaceAspect;
use TYPO3\CMS\Core\Core\BootService;
use TYPO3\CMS\Core\Core\Bootstrap;
use TYPO3\CMS\Core\Core\Event\BootCompletedEvent;
use TYPO3\CMS\Core\Core\SystemEnvironmentBuilder;
use TYPO3\CMS\Core\Localization\LanguageServiceFactory;
use TYPO3\CMS\Core\Log\LogManager;
use TYPO3\CMS\Core\Schema\TcaSchemaFactory;
use TYPO3\CMS\Core\Site\SiteFinder;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * Boots TYPO3 as its console does, but on private caches and without touching its logs.
 *
 * @internal
 */
final class Typo3Boot
{
    /** @var array<string, mixed> */
    private array $learnt = [];

    public function __construct(private readonly Installation $installation) {}

    /**
     * @return Typo3Host|null null if the container had to be compiled, which calls for a fresh process
     */
    public function run(): ?Typo3Host
    {
        $failsafe = $this->bootFailsafe();
        ErrorHandler::install();
        $caches = new PrivateCaches((string) $this->installation->generation);
        $isCompiled = $caches->redirectContainerCache($failsafe->get('cache.di'));
        $bootService = $failsafe->get(BootService::class);
        $container = $caches->during(static fn(): ContainerInterface => $bootService->getContainer());
        if (!$isCompiled) {
            return null;
        }
        $logs = new GatedLogManager();
        $requestState = new RequestState($container, $logs);
        $requestState->replace(LogManager::class, $logs);
        $bootService->makeCurrent($container);
        $this->loadExtensions($container, $caches);
        $this->actAsConsole($container);
        $requestState->renew();

        $this->learnt = ['logs' => LogFiles::configured(), 'sites' => $this->siteConfigurations($container)];
        $this->learnt['facts'] = Facts::of($this->learnt['sites']);
        $host = new Typo3Host(
            new ToolServices($container, $this->installation),
            $container->get(EventDispatcherInterface::class),
            $requestState,
            $container->get(Connections::class),
            $caches,
            $logs,
            $container->get(Users::class),
        );
        $container->get(Connections::class)->prepareForChildren();
        $host->disconnect();
        return $host;
    }

    /**
     * What the server needs to know of a boot, however far it came.
     *
     * @return array{included: list<string>, configuration: mixed}
     */
    public function findings(): array
    {
        $configuration = $this->learnt + ['system' => $GLOBALS['TYPO3_CONF_VARS'] ?? []];
        return [
            'included' => array_values(array_filter(get_included_files(), fn(string $file): bool => !$this->installation->isThirdParty($file))),
            'configuration' => Tree::plain($configuration),
        ];
    }

    private function bootFailsafe(): ContainerInterface
    {
        $project = $this->installation->project;
        // TYPO3 finds a classic installation from the path of its console.
        $_SERVER['argv'] = [$project->console(), 'devmcp:serve'];
        $classLoader = require $project->autoloader();
        SystemEnvironmentBuilder::run($project->vendor === null ? 4 : 1, SystemEnvironmentBuilder::REQUESTTYPE_CLI);
        $configuration = new ConfigurationManager();
        // Failsafe, TYPO3 would boot all the same, and its registries would look complete with only core in them.
        if (!is_file($configuration->getSystemConfigurationFileLocation())) {
            throw new Failure(sprintf(
                'It is not set up yet: there is no %s. Run TYPO3\'s `setup` command.',
                $project->relative($configuration->getSystemConfigurationFileLocation()),
            ));
        }
        return Bootstrap::init($classLoader, true);
    }

    /**
     * The steps of BootService::loadExtLocalconfDatabaseAndExtTables(), with our own in between.
     */
    private function loadExtensions(ContainerInterface $container, PrivateCaches $caches): void
    {
        $caches->during(static fn(): array => [$container->get('cache.assets'), $container->get('cache.runtime')]);
        $state = $container->get('boot.state');
        $state->complete = false;
        $container->get(ExtLocalconfFactory::class)->load();
        Bootstrap::unsetReservedGlobalVariables();
        $GLOBALS['TCA'] = $container->get(TcaRecorder::class)->build();
        $state->complete = true;
        // Only now are the caches known that ext_localconf.php registers.
        $caches->during(static fn(): object => $container->get(CacheManager::class));
        $container->get(TcaSchemaFactory::class)->rebuild($GLOBALS['TCA']);
        $container->get(EventDispatcherInterface::class)->dispatch(new BootCompletedEvent(true));
        $container->get(ExtTablesFactory::class)->load();
    }

    /**
     * What custom tools find when they run in a console command.
     */
    private function actAsConsole(ContainerInterface $container): void
    {
        $context = GeneralUtility::makeInstance(Context::class);
        $context->setAspect('visibility', new VisibilityAspect(true, true, false, true));
        $context->setAspect('workspace', new WorkspaceAspect(0));
        $context->setAspect('backend.user', new UserAspect(null));
        Bootstrap::initializeBackendUser(CommandLineUserAuthentication::class);
        $GLOBALS['LANG'] = $container->get(LanguageServiceFactory::class)->createFromUserPreferences($GLOBALS['BE_USER']);
    }

    /**
     * @return list<mixed>
     */
    private function siteConfigurations(ContainerInterface $container): array
    {
        $configurations = [];
        try {
            foreach ($container->get(SiteFinder::class)->getAllSites() as $site) {
                $configurations[] = [$site->getConfiguration(), $site->getSettings()->getAllFlat()];
            }
        } catch (\Throwable) {
            // A broken site does not stop TYPO3's console either. The tools that need it will say so.
        }
        return $configurations;
    }
}
