<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

use DevMcp\Bridge\Boot\ErrorHandler;
use DevMcp\Bridge\Extension\Extensions;
use Symfony\Component\DependencyInjection\Attribute\Autoconfigure;
use TYPO3\CMS\Core\Configuration\Event\AfterTcaCompilationEvent;
use TYPO3\CMS\Core\Configuration\Event\BeforeTcaOverridesEvent;
use TYPO3\CMS\Core\Configuration\Tca\TcaFactory;
use TYPO3\CMS\Core\EventDispatcher\ListenerProvider;

/**
 * Builds the TCA in the steps of core's TcaFactory, and notes after each file and listener what it changed.
 * This happens during the boot, since a TCA file cannot always be included twice.
 *
 * @phpstan-type Tca array<string, mixed>
 *
 * @internal
 */
#[Autoconfigure(public: true)]
final readonly class TcaRecorder
{
    public function __construct(
        private TcaFactory $factory,
        private ListenerProvider $listeners,
        private Extensions $extensions,
        private TcaHistory $history,
        private MigrationLog $migrations,
    ) {}

    /** @return Tca */
    public function build(): array
    {
        $tca = $this->loadTables();
        $tca = $this->dispatch(new BeforeTcaOverridesEvent($tca));
        $tca = $this->runStep(CoreStep::Enrichment, $tca);
        $tca = $this->loadOverrides($tca);
        $tca = $this->migrate($tca);
        $tca = $this->runStep(CoreStep::Preparation, $tca);
        $GLOBALS['TCA'] = $tca;
        $tca = $this->dispatch(new AfterTcaCompilationEvent($tca));
        // This file only serves to compare with the site's cache.
        $this->factory->createBaseTcaCacheFile($tca);

        return $tca;
    }

    /** @return Tca */
    private function loadTables(): array
    {
        $tca = $this->callFactory('loadConfigurationTcaFiles');
        $files = [];
        foreach ($this->extensions->files('Configuration/TCA/*.php') as $file) {
            // A later extension's file replaces an earlier one's.
            $files[basename($file, '.php')] = $file;
        }
        foreach ($files as $table => $file) {
            $this->history->record($file, [], [$table => $tca[$table] ?? null]);
        }

        return $tca;
    }

    /**
     * @param Tca $tca
     * @return Tca
     */
    private function loadOverrides(array $tca): array
    {
        // As in core, a file sees no variable but $filename.
        $include = static function (string $filename): void {
            require $filename;
        };
        $GLOBALS['TCA'] = $tca;
        foreach ($this->extensions->files('Configuration/TCA/Overrides/*.php') as $file) {
            $include($file);
            $this->history->record($file, $tca, $GLOBALS['TCA']);
            $tca = $GLOBALS['TCA'];
        }
        unset($GLOBALS['TCA']);

        return $tca;
    }

    /**
     * @param Tca $tca
     * @return Tca
     */
    private function migrate(array $tca): array
    {
        $sentences = [];
        ErrorHandler::$listener = static function (int $level, string $message) use (&$sentences): void {
            // Core raises one deprecation for all, whose first line only introduces them.
            array_push($sentences, ...array_slice(explode("\n", $message), 1));
        };
        $migrated = $this->runStep(CoreStep::Migration, $tca);
        ErrorHandler::$listener = null;
        $this->migrations->record($sentences, $tca, $migrated);

        return $migrated;
    }

    /**
     * @param Tca $tca
     * @return Tca
     */
    private function runStep(CoreStep $step, array $tca): array
    {
        $method = match ($step) {
            CoreStep::Enrichment => 'enrichTca',
            CoreStep::Migration => 'migrateTca',
            CoreStep::Preparation => 'prepareTca',
        };
        $result = $this->callFactory($method, $tca);
        $this->history->record($step, $tca, $result);

        return $result;
    }

    /** @return Tca */
    private function callFactory(string $method, mixed ...$arguments): array
    {
        return (new \ReflectionMethod($this->factory, $method))->invoke($this->factory, ...$arguments);
    }

    /** @return Tca */
    private function dispatch(BeforeTcaOverridesEvent|AfterTcaCompilationEvent $event): array
    {
        foreach ($this->listeners->getListenersForEvent($event) as $listener) {
            $before = $event->getTca();
            $listener($event);
            $file = (new \ReflectionFunction($listener(...)))->getFileName();
            if ($file !== false) {
                $this->history->record($file, $before, $event->getTca());
            }
        }

        return $event->getTca();
    }
}
