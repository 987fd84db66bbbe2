<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Log;

use TYPO3\CMS\Core\Log\Writer\DatabaseWriter;
use TYPO3\CMS\Core\Log\Writer\FileWriter;
use TYPO3\CMS\Core\Log\Writer\NullWriter;
use TYPO3\CMS\Core\Utility\GeneralUtility;

/**
 * A log writer as it is configured. None is created, since that would create its file.
 *
 * @internal
 */
final readonly class LogWriter
{
    /** @param array<string, mixed> $options */
    private function __construct(private string $logger, public string $class, private array $options) {}

    /** @return iterable<self> those that are switched on */
    public static function configured(): iterable
    {
        return self::below($GLOBALS['TYPO3_CONF_VARS']['LOG'] ?? [], '');
    }

    public function takesDeprecations(): bool
    {
        return $this->logger === '.TYPO3.CMS.deprecations';
    }

    /** Whether its entries go neither to a file nor to the database. */
    public function writesElsewhere(): bool
    {
        return !is_a($this->class, FileWriter::class, true)
            && !is_a($this->class, DatabaseWriter::class, true)
            && !is_a($this->class, NullWriter::class, true);
    }

    /** Null if it writes to no file. */
    public function file(): ?string
    {
        if (!is_a($this->class, FileWriter::class, true)) {
            return null;
        }
        $file = (string) ($this->options['logFile'] ?? '');
        if (str_starts_with($file, '/') || str_contains($file, '://')) {
            return $file;
        }
        if ($file !== '') {
            return GeneralUtility::getFileAbsFileName($file);
        }
        $writer = (new \ReflectionClass($this->class))->newInstanceWithoutConstructor();
        $writer->setLogFileInfix((string) ($this->options['logFileInfix'] ?? ''));

        return (new \ReflectionMethod($writer, 'getDefaultLogFileName'))->invoke($writer);
    }

    /**
     * @param array<mixed> $configuration
     * @return iterable<self>
     */
    private static function below(array $configuration, string $logger): iterable
    {
        foreach (array_filter($configuration, is_array(...)) as $key => $branch) {
            if ($key === 'writerConfiguration') {
                yield from self::ofLogger($logger, $branch);
            } elseif ($key !== 'processorConfiguration') {
                yield from self::below($branch, "$logger.$key");
            }
        }
    }

    /**
     * @param array<mixed> $writersByLevel
     * @return iterable<self>
     */
    private static function ofLogger(string $logger, array $writersByLevel): iterable
    {
        foreach (array_filter($writersByLevel, is_array(...)) as $writers) {
            foreach ($writers as $class => $options) {
                if (is_array($options) && !($options['disabled'] ?? false)) {
                    yield new self($logger, (string) $class, $options);
                }
            }
        }
    }
}
