<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Bridge\Log\LogWriter;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;

/**
 * The files that the site's log writers write to.
 *
 * @phpstan-type Targets array{file: list<string>, deprecations: list<string>, others: list<string>}
 *
 * @internal
 */
final readonly class LogFiles
{
    public function __construct(private Installation $installation) {}

    /**
     * Plain data, since the server keeps it from the last boot for the time when TYPO3 is down.
     *
     * @return Targets the files of each log, and the classes of the writers that cannot be read
     */
    public static function configured(): array
    {
        $general = [];
        $deprecations = [];
        $others = [];
        foreach (LogWriter::configured() as $writer) {
            $file = $writer->file();
            if ($file !== null && $writer->takesDeprecations()) {
                $deprecations[] = $file;
            } elseif ($file !== null) {
                $general[] = $file;
            } elseif ($writer->writesElsewhere()) {
                $others[] = $writer->class;
            }
        }

        return [
            'file' => array_values(array_unique($general)),
            'deprecations' => array_values(array_unique($deprecations)),
            'others' => array_values(array_unique($others)),
        ];
    }

    /** @return list<string> the files that exist, rotated ones too */
    public function existing(FileLog $log): array
    {
        $files = [];
        foreach ($this->targets()[$log->value] as $file) {
            array_push($files, $file, ...Files::glob($file, '.[0-9]*[0-9]'), ...Files::glob($file, '.[0-9]'));
        }

        return array_values(array_filter($files, is_file(...)));
    }

    /** What the reader of an empty answer should know. */
    public function note(FileLog $log): ?string
    {
        $targets = $this->targets();
        if ($log === FileLog::Deprecations && $targets['deprecations'] === []) {
            return 'The deprecation log is switched off. Set LOG/TYPO3/CMS/deprecations/writerConfiguration/notice/'
                . 'TYPO3\CMS\Core\Log\Writer\FileWriter/disabled to false.';
        }
        if ($log === FileLog::General && $targets['others'] !== []) {
            $writers = implode(', ', $targets['others']);

            return "The site also logs through $writers, which cannot be read from here.";
        }

        return null;
    }

    /** @return Targets */
    private function targets(): array
    {
        if (!$this->installation->isDown()) {
            return self::configured();
        }

        return $this->installation->logsOfLastBoot ?? $this->inDefaultFolder();
    }

    /** @return Targets */
    private function inDefaultFolder(): array
    {
        $var = $this->installation->project->var;
        $deprecations = Files::glob($var, '/log/typo3_deprecations_*.log');
        $general = array_diff(Files::glob($var, '/log/typo3_*.log'), $deprecations);

        return ['file' => array_values($general), 'deprecations' => $deprecations, 'others' => []];
    }
}
