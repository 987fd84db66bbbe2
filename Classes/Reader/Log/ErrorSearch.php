<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Runtime\Native\Core;

/**
 * Looks for the newest error in the log files and in sys_log together.
 *
 * @internal
 */
final readonly class ErrorSearch
{
    private const NEWEST_ROWS = 20;
    private const SECONDS = 1;

    /** @param SysLog|null $sysLog null while TYPO3 is down */
    public function __construct(private LogReader $reader, private LogFiles $files, private ?SysLog $sysLog) {}

    public function newest(int $bytes, bool $isFull): LastError
    {
        $rows = [];
        $note = null;
        try {
            $rows = array_slice($this->sysLog?->rows(LogLevel::Error) ?? [], 0, self::NEWEST_ROWS);
        } catch (\Exception $error) {
            $note = 'sys_log was not searched. ' . $error->getMessage();
        }
        $page = $this->readUntilFound(new LogQuery(1, $bytes, LogLevel::Error, $isFull), $rows);
        if ($page->entries === [] && !$page->isComplete) {
            $arguments = Core::encode(['level' => LogLevel::Error, 'before' => $page->cursor()]);
            $note = "The oldest {$page->olderBytes()} bytes were not searched. Go on with read_log_entries: $arguments";
        }

        return new LastError($page->entries[0] ?? null, $note);
    }

    /** @param list<SysLogRow> $rows */
    private function readUntilFound(LogQuery $query, array $rows): LogPage
    {
        $files = $this->files->existing(FileLog::General);
        $deadline = microtime(true) + self::SECONDS;
        $page = $this->reader->read($query, $files, $rows);
        while ($page->entries === [] && !$page->isComplete && microtime(true) < $deadline) {
            $rows = array_slice($rows, $page->rowsRead);
            $page = $this->reader->read($query, $files, $rows, $page->before);
        }

        return $page;
    }
}
