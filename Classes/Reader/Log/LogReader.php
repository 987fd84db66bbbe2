<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Answer\Arguments;
use DevMcp\Answer\Paging;
use DevMcp\Context\Installation;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Native\Core;

/**
 * Finds what to read, and lets the core read, merge and group it.
 *
 * @internal
 */
final readonly class LogReader
{
    public const LEVELS = ['emergency', 'alert', 'critical', 'error', 'warning', 'notice', 'info', 'debug'];

    /**
     * @param SysLog|null $sysLog null while TYPO3 is down
     */
    public function __construct(private Installation $installation, private LogFiles $files, private ?SysLog $sysLog) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self($installation, new LogFiles($installation), null);
    }

    /**
     * @param 'file'|'deprecations' $source
     * @return array<string, mixed>
     */
    public function fromFiles(string $source, Arguments $arguments): array
    {
        $files = $this->files->existing($source);
        $before = $this->cursor($arguments, count($files));
        $page = $this->read($files, [], $before, $arguments);
        return [
            'entries' => $page['entries'],
            'files' => array_map($this->installation->relative(...), array_slice($files, 0, 10)),
            'note' => $this->files->note($source),
            'more' => $page['complete'] ? null : Paging::more(array_sum($page['before']) . ' bytes of older entries', ['before' => implode(',', $page['before'])] + $arguments->values),
        ];
    }

    /**
     * @return array<string, mixed>
     */
    public function fromDatabase(Arguments $arguments): array
    {
        $sysLog = $this->sysLog ?? throw new Failure('sys_log cannot be read now, but the source "file" can. ' . $this->installation->bootError());
        $rows = $sysLog->entries($arguments->text('level') ?? 'debug', $this->cursor($arguments, 1)[0] ?? null);
        $page = $this->read([], $rows, null, $arguments);
        $isDone = $page['complete'] && $page['rowsRead'] < SysLog::BATCH;
        $last = $rows[$page['rowsRead'] - 1]['position'] ?? 0;
        return [
            'entries' => $page['entries'],
            'more' => $isDone ? null : Paging::more($sysLog->countBefore($last) . ' older rows', ['before' => (string) $last] + $arguments->values),
            'source' => 'installation',
        ];
    }

    /**
     * @return array{?array<string, mixed>, ?string} the newest error, and what could not be searched
     */
    public function lastError(bool $full): array
    {
        try {
            [$rows, $note] = [array_slice($this->sysLog?->entries('error', null) ?? [], 0, 20), null];
        } catch (\Exception $error) {
            [$rows, $note] = [[], 'sys_log was not searched. ' . $error->getMessage()];
        }
        $files = $this->files->existing('file');
        $arguments = new Arguments(['n' => 1, 'level' => 'error', 'full' => $full]);
        $until = microtime(true) + 1;
        do {
            $page = $this->read($files, $rows, $page['before'] ?? null, $arguments);
            $rows = array_slice($rows, $page['rowsRead']);
        } while ($page['entries'] === [] && !$page['complete'] && microtime(true) < $until);
        if ($page['entries'] === [] && !$page['complete']) {
            $note = sprintf('The oldest %d bytes were not searched. Go on with read_log_entries: %s', array_sum($page['before']), Core::encode(['level' => 'error', 'before' => implode(',', $page['before'])]));
        }
        return [$page['entries'][0] ?? null, $note];
    }

    /**
     * @param list<string> $files
     * @param list<array<string, mixed>> $rows
     * @param list<int>|null $before
     * @return array{entries: list<array<string, mixed>>, before: list<int>, rowsRead: int, complete: bool}
     */
    private function read(array $files, array $rows, ?array $before, Arguments $arguments): array
    {
        return Core::call('logs.read', [
            'files' => $files,
            'rows' => $rows,
            'before' => $before,
            'count' => $arguments->number('n') ?? 20,
            'level' => $arguments->text('level') ?? 'debug',
            'search' => $arguments->text('search'),
            'since' => $this->since($arguments->text('since')),
            'budget' => max(0, Paging::budget($arguments) - Paging::size([$files, $arguments->values, $this->installation->bootError()]) - 400),
            'root' => $this->installation->project->root,
            'ownCode' => [...$this->installation->ownCode, $this->installation->project->config],
            'full' => $arguments->flag('full'),
        ]);
    }

    /**
     * @return list<int>|null
     */
    private function cursor(Arguments $arguments, int $sources): ?array
    {
        $cursor = $arguments->text('before');
        if ($cursor !== null && (preg_match('/^\d{1,18}(,\d{1,18})*$/D', $cursor) !== 1 || substr_count($cursor, ',') + 1 !== $sources)) {
            throw new Failure('"before" does not fit these logs. Take it from "more" of the last answer, or leave it out.');
        }
        return $cursor === null ? null : array_map(intval(...), explode(',', $cursor));
    }

    private function since(?string $since): ?int
    {
        $seconds = ['s' => 1, 'm' => 60, 'h' => 3600, 'd' => 86400, 'w' => 604800];
        $time = match (true) {
            $since === null => null,
            preg_match('/^-?(\d{1,6}) ?(s|sec(?:ond)?s?|m|min(?:ute)?s?|h|hours?|d|days?|w|weeks?)(?: ago)?$/iD', $since, $age) === 1 => time() - (int) $age[1] * $seconds[strtolower($age[2][0])],
            preg_match('/^\d{9,11}$/D', $since) === 1 => (int) $since,
            preg_match('/^(\d{4}-\d\d-\d\d|today$|yesterday$)/i', $since) === 1 => strtotime($since),
            default => false,
        };
        return $time !== false ? $time : throw new Failure('"since" takes an age such as 10m, 2h or 1d, or a date such as 2026-03-01T14:00:00Z.');
    }
}
