<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

use DevMcp\Bridge\Access\Users;
use DevMcp\Bridge\Boot\PrivateCaches;
use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\DataHandling\DataHandlerRun;
use DevMcp\Bridge\Request\BackendRequest;
use DevMcp\Context\Caller;
use DevMcp\Context\Fault;
use DevMcp\Reader\FlexForm\DataStructures;
use DevMcp\Runtime\Failure;
use DevMcp\Simulation\Render\Outbox;
use TYPO3\CMS\Core\Cache\Backend\BackendInterface;

/**
 * Runs a batch through DataHandler as the current user, all or nothing.
 *
 * @internal
 */
final readonly class Writer
{
    public function __construct(
        private ValueCheck $values,
        private Connections $connections,
        private Users $users,
        private BackendRequest $request,
        private DataStructures $structures,
    ) {}

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     */
    public function write(array $data, array $commands, bool $isDryRun): Outcome
    {
        $caches = PrivateCaches::defer(static fn(BackendInterface $real) => new DeferredBackend($real));
        if ($isDryRun) {
            Outbox::install();
        }
        $connections = array_map($this->connections->open(...), $this->connections->namesInUse());
        $transaction = new Transaction($connections, $isDryRun);
        try {
            $outcome = $this->apply($data, $commands);
        } catch (\Throwable $error) {
            $transaction->rollBack();
            $cause = $error instanceof Failure ? $error->getMessage() : Fault::of($error)->describe();
            throw new Failure("Nothing was written.\n$cause");
        }
        if ($isDryRun) {
            $transaction->rollBack();

            return $outcome;
        }
        $transaction->commit();
        foreach ($caches as $cache) {
            $cache->evict();
        }

        return $outcome;
    }

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     */
    private function apply(array $data, array $commands): Outcome
    {
        if (Caller::current()->user === null) {
            $this->users->becomeConsole();
        }
        $batch = (new BatchCheck($data, $commands, $this->values))->run();
        $this->request->enter($batch->pageId);
        $run = DataHandlerRun::of($batch->data, $batch->commands);
        if ($run->errors() !== []) {
            throw new Failure(implode("\n", $run->errors()));
        }

        return (new OutcomeCheck($run, $this->structures))->run($batch);
    }
}
