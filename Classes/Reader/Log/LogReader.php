<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Answer\Paging;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Native\Core;

/**
 * Lets the core read, merge and group the entries of log files and of sys_log.
 *
 * @internal
 */
final readonly class LogReader
{
    public function __construct(private Installation $installation) {}

    /**
     * @param list<string> $files
     * @param list<SysLogRow> $rows
     * @param list<int>|null $before as an earlier page of the same files has it
     */
    public function read(LogQuery $query, array $files, array $rows = [], ?array $before = null): LogPage
    {
        $project = $this->installation->project;
        $page = Core::call('logs.read', [
            'files' => $files,
            'rows' => $rows,
            'before' => $before,
            'count' => $query->count,
            'level' => $query->level,
            'search' => $query->search,
            'since' => $query->since,
            'budget' => max(0, $query->bytes - Paging::size($files)),
            'root' => $project->root,
            'ownCode' => [...$this->installation->ownCode, $project->config],
            'full' => $query->isFull,
        ]);

        return new LogPage($page['entries'], $page['before'], $page['rowsRead'], $page['complete']);
    }
}
