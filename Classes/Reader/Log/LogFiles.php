<?php

declare(strict_types=1);

namespace DevMcp\Reader\Log;

use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use TYPO3\CMS\Core\Log\Writer\DatabaseWriter;
use TYPO3\CMS\Core\Log\Writer\FileWriter;
use TYPO3\CMS\Core\Log\Writer\NullWriter;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * The files that the site's log writers write to.
 *
 * @internal
 * @phpstan-type Writers array{file: list<string>, deprecations: list<string>, others: list<string>}
 */
final readonly class LogFiles
{
    public function __construct(private Installation $installation) {}

    /**
     * Creates no writer, since that would create its file.
     *
     * @return Writers
     */
    public static function configured(): array
    {
        $found = ['file' => [], 'deprecations' => [], 'others' => []];
        foreach (self::writers($GLOBALS['TYPO3_CONF_VARS']['LOG'] ?? [], '') as [$logger, $class, $options]) {
            if (is_a($class, FileWriter::class, true)) {
                $found[$logger === '.TYPO3.CMS.deprecations' ? 'deprecations' : 'file'][] = self::fileOf($class, $options);
            } elseif (!is_a($class, DatabaseWriter::class, true) && !is_a($class, NullWriter::class, true)) {
                $found['others'][] = $class;
            }
        }
        return array_map(static fn(array $list): array => array_values(array_unique($list)), $found);
    }

    /**
     * @param 'file'|'deprecations' $source
     * @return list<string> the files that exist, rotated ones too
     */
    public function existing(string $source): array
    {
        $files = [];
        foreach ($this->writersOfSite()[$source] as $file) {
            array_push($files, $file, ...Files::glob($file, '.[0-9]*[0-9]'), ...Files::glob($file, '.[0-9]'));
        }
        return array_values(array_filter($files, is_file(...)));
    }

    /**
     * What the reader of an empty answer should know.
     *
     * @param 'file'|'deprecations' $source
     */
    public function note(string $source): ?string
    {
        $writers = $this->writersOfSite();
        return match (true) {
            $source === 'deprecations' && $writers['deprecations'] === [] => 'The deprecation log is switched off. Set '
                . 'LOG/TYPO3/CMS/deprecations/writerConfiguration/notice/TYPO3\CMS\Core\Log\Writer\FileWriter/disabled to false.',
            $source === 'file' && $writers['others'] !== [] => 'The site also logs through ' . implode(', ', $writers['others']) . ', which cannot be read from here.',
            default => null,
        };
    }

    /**
     * @return Writers
     */
    private function writersOfSite(): array
    {
        if ($this->installation->failure === null) {
            return self::configured();
        }
        $files = Files::glob($this->installation->project->var, '/log/typo3_*.log');
        $deprecations = array_filter($files, static fn(string $file): bool => str_starts_with(basename($file), 'typo3_deprecations_'));
        return $this->installation->failure['logs']
            ?? ['file' => array_values(array_diff($files, $deprecations)), 'deprecations' => array_values($deprecations), 'others' => []];
    }

    /**
     * @param array<mixed> $configuration
     * @return iterable<array{string, string, array<string, mixed>}> logger, class and options
     */
    private static function writers(array $configuration, string $logger): iterable
    {
        foreach (array_filter($configuration, is_array(...)) as $key => $below) {
            if ($key !== 'writerConfiguration') {
                yield from $key === 'processorConfiguration' ? [] : self::writers($below, "$logger.$key");
                continue;
            }
            foreach (array_filter($below, is_array(...)) as $writers) {
                foreach (array_filter($writers, static fn(mixed $options): bool => is_array($options) && !($options['disabled'] ?? false)) as $class => $options) {
                    yield [$logger, (string) $class, $options];
                }
            }
        }
    }

    /**
     * @param class-string<FileWriter> $class
     * @param array<string, mixed> $options
     */
    private static function fileOf(string $class, array $options): string
    {
        $file = (string) ($options['logFile'] ?? '');
        if ($file !== '') {
            return str_starts_with($file, '/') || str_contains($file, '://') ? $file : GeneralUtility::getFileAbsFileName($file);
        }
        $writer = (new \ReflectionClass($class))->newInstanceWithoutConstructor();
        $writer->setLogFileInfix((string) ($options['logFileInfix'] ?? ''));
        return (new \ReflectionMethod($writer, 'getDefaultLogFileName'))->invoke($writer);
    }
}
