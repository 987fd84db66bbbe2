<?php

declare(strict_types=1);

namespace DevMcp\Bridge\DataHandling;

use TYPO3\CMS\Core\DataHandling\DataHandler;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * One finished run of DataHandler, as the current backend user.
 *
 * @internal
 */
final readonly class DataHandlerRun
{
    private function __construct(private DataHandler $handler) {}

    /**
     * @param array<mixed> $data
     * @param array<mixed> $commands
     */
    public static function of(array $data, array $commands): self
    {
        $handler = GeneralUtility::makeInstance(DataHandler::class);
        $handler->start($data, $commands);
        $handler->process_datamap();
        $handler->process_cmdmap();

        return new self($handler);
    }

    /** @return list<string> without the numbers of their log types */
    public function errors(): array
    {
        return array_values(preg_replace('/^\[[\d.]+\]: /', '', $this->handler->errorLog));
    }

    /** 0 if the record was not created. */
    public function uidOf(string $newId): int
    {
        return (int) ($this->handler->substNEWwithIDs[$newId] ?? 0);
    }

    /** The uid of the copy or translation that a command has made. */
    public function copyOf(string $table, int $uid): ?int
    {
        $copy = $this->handler->copyMappingArray_merged[$table][$uid] ?? null;

        return $copy === null ? null : (int) $copy;
    }
}
