<?php

declare(strict_types=1);

namespace DevMcp\Simulation\Write;

/**
 * A data map and a command map that have been checked, and are ready for DataHandler.
 *
 * @internal
 */
final readonly class Batch
{
    /**
     * @param array<array<array<mixed>>> $data the fields, by table and id
     * @param array<array<array<mixed>>> $commands by table and uid
     * @param int $pageId the first page that it touches
     */
    public function __construct(public array $data, public array $commands, public int $pageId) {}
}
