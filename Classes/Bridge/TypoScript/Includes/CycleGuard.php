<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use DevMcp\Bridge\TypoScript\Trace\Obstacle;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\TreeFromLineStreamBuilder;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * The server's tokenizer for TSconfig that core compiles for itself, as for a user, a form or a backend layout.
 * It ends an import cycle with a failure that names the line.
 *
 * @internal
 */
final readonly class CycleGuard implements TokenizerInterface
{
    /** The service that core's builders ask for. */
    public const REPLACES = TokenizerInterface::class;

    /** Each import adds about three calls of the builder, so these are twenty files that import one another. */
    private const SUSPICIOUS_CALLS = 60;

    public function __construct(private FileIncludes $files) {}

    public function tokenize(string $source): LineStream
    {
        if (RationingTokenizer::mayImport($source)) {
            $this->refuseCycle();
        }

        return (new LossyTokenizer())->tokenize($source);
    }

    /** Core tells a tokenizer nothing but the text, so only the stack shows which file is being read. */
    private function refuseCycle(): void
    {
        $isOfBuilder = static fn(array $call): bool => ($call['class'] ?? '') === TreeFromLineStreamBuilder::class;
        $calls = array_values(array_filter(debug_backtrace(0), $isOfBuilder));
        $importer = $calls[0]['args'][0] ?? null;
        if (count($calls) < self::SUSPICIOUS_CALLS || !$importer instanceof IncludeInterface) {
            return;
        }
        $cycle = $this->files->of($importer->getPath(), 'tsconfig')->cycle();
        if ($cycle !== null) {
            throw Obstacle::importCycle($cycle)->asFailure();
        }
    }
}
