<?php

declare(strict_types=1);

namespace DevMcp\Tool\Log;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Reader\Log\LogReader;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class ReadLogEntriesTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private LogReader $reader, private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        return new self(LogReader::withoutTypo3($installation), $installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'read_log_entries',
            "The site's log entries, newest first, with repeats grouped.",
            [
                'source' => Argument::choice(['file', 'deprecations', 'syslog'], 'Default file; syslog is the sys_log table'),
                'n' => Argument::number('Entries, default 20', least: 1),
                'level' => Argument::choice(LogReader::LEVELS, 'This level and worse'),
                'search' => Argument::text(),
                'since' => Argument::text('An age such as 10m or 2h, or an ISO date'),
                'full' => Argument::flag('Whole messages, traces and context'),
                'before' => Argument::text(),
            ],
            [
                'bootError' => Field::text('Set while TYPO3 does not boot.'),
                'entries' => Field::list("Time (UTC), level, component, message, place, how often it stands in the part read, and frames with the project's own first."),
                'files' => Field::list('The files read.'),
                'note' => Field::text('Set when a log is switched off or goes elsewhere.'),
                'more' => Field::more(),
            ],
            Source::Files,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        return ['bootError' => $this->installation->bootError()] + match ($arguments->text('source')) {
            'syslog' => $this->reader->fromDatabase($arguments),
            'deprecations' => $this->reader->fromFiles('deprecations', $arguments),
            default => $this->reader->fromFiles('file', $arguments),
        };
    }
}
