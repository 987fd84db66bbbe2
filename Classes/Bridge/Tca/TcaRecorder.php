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
    ) {}

    /**
     * @return array<string, mixed>
     */
    public function build(): array
    {
        $tca = $this->coreStep('loadConfigurationTcaFiles');
        // A later extension's file replaces an earlier one's.
        $files = $this->extensions->files('Configuration/TCA/*.php');
        foreach (array_combine(array_map(static fn(string $file): string => basename($file, '.php'), $files), $files) as $table => $file) {
            $this->history->record($file, [], array_intersect_key($tca, [$table => true]));
        }
        $tca = $this->dispatch(new BeforeTcaOverridesEvent($tca));
        $tca = $this->history->record(TcaHistory::ENRICHMENT, $tca, $this->coreStep('enrichTca', $tca));

        $GLOBALS['TCA'] = $tca;
        foreach ($this->extensions->files('Configuration/TCA/Overrides/*.php') as $file) {
            (static function (string $filename): void {
                require $filename;
            })($file);
            $tca = $this->history->record($file, $tca, $GLOBALS['TCA']);
        }
        unset($GLOBALS['TCA']);

        ErrorHandler::$listener = function (int $level, string $message): void {
            // The first line only introduces them.
            array_push($this->history->migrations, ...array_slice(explode("\n", $message), 1));
        };
        $tca = $this->history->record(TcaHistory::MIGRATION, $tca, $this->coreStep('migrateTca', $tca));
        ErrorHandler::$listener = null;
        $tca = $GLOBALS['TCA'] = $this->history->record(TcaHistory::PREPARATION, $tca, $this->coreStep('prepareTca', $tca));
        $tca = $this->dispatch(new AfterTcaCompilationEvent($tca));
        // Only to compare with the site's cache.
        $this->factory->createBaseTcaCacheFile($tca);
        return $tca;
    }

    /**
     * @return array<string, mixed>
     */
    private function coreStep(string $method, mixed ...$arguments): array
    {
        return (new \ReflectionMethod($this->factory, $method))->invoke($this->factory, ...$arguments);
    }

    /**
     * @return array<string, mixed>
     */
    private function dispatch(BeforeTcaOverridesEvent|AfterTcaCompilationEvent $event): array
    {
        foreach ($this->listeners->getListenersForEvent($event) as $listener) {
            $before = $event->getTca();
            $listener($event);
            $this->history->record((string) (new \ReflectionFunction($listener(...)))->getFileName(), $before, $event->getTca());
        }
        return $event->getTca();
    }
}
