<?php

declare(strict_types=1);

namespace DevMcp\Tool\Log;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Paging;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Reader\Log\FileLog;
use DevMcp\Reader\Log\LogFiles;
use DevMcp\Reader\Log\LogLevel;
use DevMcp\Reader\Log\LogReader;
use DevMcp\Reader\Log\SysLog;
use DevMcp\Runtime\Failure;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ReadLogEntriesTool extends BuiltInTool implements WorksWithoutTypo3
{
    private const FILES_SHOWN = 10;

    /** @param SysLog|null $sysLog null while TYPO3 is down */
    public function __construct(
        private LogReader $reader,
        private LogFiles $files,
        private ?SysLog $sysLog,
        private Installation $installation,
    ) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(new LogReader($installation), new LogFiles($installation), null, $installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'read_log_entries',
            'Log entries, newest first, repeats grouped.',
            [
                'source' => Argument::choice(
                    ['file', 'deprecations', 'syslog'],
                    'Default file; syslog is sys_log',
                ),
                'n' => Argument::number('Default 20', least: 1),
                'level' => Argument::choice(array_column(LogLevel::cases(), 'value'), 'And worse'),
                'search' => Argument::text(),
                'since' => Argument::text('E.g. 10m, 2h or an ISO date'),
                'full' => Argument::flag('Whole messages, traces, context'),
                'before' => Argument::text(),
            ],
            [
                'bootError' => Field::text('Set while TYPO3 does not boot.'),
                'entries' => Field::list(
                    'Time (UTC), level, component, message, place, how often it stands in the part read, '
                    . "and frames with the project's own first.",
                ),
                'files' => Field::list('The files read.'),
                'note' => Field::text('Set when a log is switched off or goes elsewhere.'),
                'more' => Field::more(),
            ],
            Source::Files,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $fields = match ($arguments->text('source')) {
            'syslog' => $this->fromDatabase($arguments),
            'deprecations' => $this->fromFiles(FileLog::Deprecations, $arguments),
            default => $this->fromFiles(FileLog::General, $arguments),
        };

        return ['bootError' => $this->installation->bootError()] + $fields;
    }

    /** @return array<string, mixed> */
    private function fromFiles(FileLog $log, Arguments $arguments): array
    {
        $files = $this->files->existing($log);
        $before = LogArguments::before($arguments, count($files));
        $page = $this->reader->read(LogArguments::query($arguments, $this->installation), $files, before: $before);
        $answer = [
            'entries' => $page->entries,
            'files' => array_map($this->installation->relative(...), array_slice($files, 0, self::FILES_SHOWN)),
            'note' => $this->files->note($log),
        ];
        if (!$page->isComplete) {
            $next = ['before' => $page->cursor()] + $arguments->values;
            $answer['more'] = Paging::more("{$page->olderBytes()} bytes of older entries", $next);
        }

        return $answer;
    }

    /** @return array<string, mixed> */
    private function fromDatabase(Arguments $arguments): array
    {
        if ($this->sysLog === null) {
            $cause = $this->installation->bootError();

            throw new Failure("sys_log cannot be read now, but the source \"file\" can. $cause");
        }
        $query = LogArguments::query($arguments, $this->installation);
        $rows = $this->sysLog->rows($query->level, LogArguments::before($arguments, 1)[0] ?? null);
        $page = $this->reader->read($query, [], $rows);
        $answer = ['entries' => $page->entries];
        if (!$page->isComplete || $page->rowsRead >= SysLog::BATCH) {
            $lastUid = $rows[$page->rowsRead - 1]->position ?? 0;
            $next = ['before' => (string) $lastUid] + $arguments->values;
            $answer['more'] = Paging::more("{$this->sysLog->countBefore($lastUid)} older rows", $next);
        }

        return $answer + ['source' => Source::Installation->value];
    }
}
