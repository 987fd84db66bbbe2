<?php

declare(strict_types=1);

namespace DevMcp\Tool\Log;

use DevMcp\Answer\Argument;
use DevMcp\Answer\Arguments;
use DevMcp\Answer\Definition;
use DevMcp\Answer\Field;
use DevMcp\Answer\Source;
use DevMcp\Context\Installation;
use DevMcp\Reader\Log\ErrorSearch;
use DevMcp\Reader\Log\LogFiles;
use DevMcp\Reader\Log\LogReader;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * @internal
 */
final readonly class LastErrorTool extends BuiltInTool implements WorksWithoutTypo3
{
    public function __construct(private ErrorSearch $search, private Installation $installation) {}

    public static function withoutTypo3(Installation $installation): self
    {
        $search = new ErrorSearch(new LogReader($installation), new LogFiles($installation), null);

        return new self($search, $installation);
    }

    public static function definition(): Definition
    {
        return new Definition(
            'last_error',
            'The newest logged error, its age, and whether files have changed since.',
            ['full' => Argument::flag('Whole message, trace, context')],
            [
                'bootError' => Field::text('Set while TYPO3 does not boot.'),
                'found' => Field::flag('Whether an error is logged.'),
                'error' => Field::object('The entry, as `read_log_entries` gives it.'),
                'age' => Field::text('Such as "3 min".'),
                'filesChangedSince' => Field::flag('True if the error may be fixed already.'),
                'changedFiles' => Field::list('The last five of those files.'),
                'note' => Field::text('Set when a log could not be searched to its end.'),
            ],
            Source::Files,
        );
    }

    protected function answer(Arguments $arguments): array
    {
        $bytes = LogArguments::bytesForEntries($arguments, $this->installation);
        $error = $this->search->newest($bytes, $arguments->flag('full'));
        $answer = [
            'bootError' => $this->installation->bootError(),
            'found' => $error->entry !== null,
            'error' => $error->entry,
            'note' => $error->note,
        ];
        if ($error->entry === null) {
            return $answer + ['changedFiles' => []];
        }
        $time = (int) strtotime($error->entry['time']);
        $changedFiles = $this->filesChangedAfter($time);

        return $answer + [
            'age' => $this->age(max(0, time() - $time)),
            'filesChangedSince' => $changedFiles !== [],
            'changedFiles' => $changedFiles,
        ];
    }

    /** @return list<string> */
    private function filesChangedAfter(int $time): array
    {
        $files = [];
        foreach ($this->installation->edits()['latest'] as [$file, $changedAt]) {
            if ($changedAt > $time) {
                $files[] = $this->installation->relative($file);
            }
        }

        return $files;
    }

    private function age(int $seconds): string
    {
        return match (true) {
            $seconds < 120 => "$seconds s",
            $seconds < 7200 => intdiv($seconds, 60) . ' min',
            $seconds < 172800 => intdiv($seconds, 3600) . ' h',
            default => intdiv($seconds, 86400) . ' days',
        };
    }
}
