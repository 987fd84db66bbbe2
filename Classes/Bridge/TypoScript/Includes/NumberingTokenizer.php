<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Includes;

use DevMcp\Bridge\TypoScript\Paths;
use DevMcp\Bridge\TypoScript\Syntax\BackendTokenizer;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * Gives the statements of the frontend's tokenizer, with the line numbers that only the backend's knows.
 *
 * @internal
 */
#[Exclude]
final class NumberingTokenizer implements TokenizerInterface
{
    /** How far the two tokenizers may drift apart on a broken text. */
    private const LOOK_AHEAD = 20;

    /** @var \WeakMap<LineInterface, int> */
    private \WeakMap $numbers;

    /** @var array<string, LineStream> by the hash of a text */
    private array $streams = [];

    public function __construct(private readonly KnownLines $known)
    {
        $this->numbers = new \WeakMap();
    }

    public function tokenize(string $source): LineStream
    {
        return $this->streams[hash('xxh128', $source)] ??= $this->tokenizeAndCount($source);
    }

    public function numberOf(LineInterface $line): ?int
    {
        return $this->numbers[$line] ?? null;
    }

    private function tokenizeAndCount(string $source): LineStream
    {
        $statements = (new LossyTokenizer())->tokenize($source);
        $lines = iterator_to_array($statements->getNextLine(), false);
        $numbers = $this->known->of($source, static fn(): array => self::count($source, $lines));
        foreach ($lines as $index => $line) {
            if (isset($numbers[$index])) {
                $this->numbers[$line] = $numbers[$index];
            }
        }

        return $statements;
    }

    /**
     * @param list<LineInterface> $statements
     * @return list<?int> the line number of each
     */
    private static function count(string $source, array $statements): array
    {
        $signatures = [];
        $lineNumbers = [];
        foreach (BackendTokenizer::tokenize($source) as $line) {
            $signature = self::signature($line);
            if ($signature !== null) {
                $signatures[] = $signature;
                $lineNumbers[] = (int) $line->getTokenStream()->reset()->peekNext()?->getLine() + 1;
            }
        }
        $numbers = [];
        $next = 0;
        foreach ($statements as $statement) {
            $index = self::find(self::signature($statement), $signatures, $next);
            $numbers[] = $index === null ? null : $lineNumbers[$index];
            $next = $index === null ? $next : $index + 1;
        }

        return $numbers;
    }

    /** @param list<string> $signatures */
    private static function find(?string $signature, array $signatures, int $from): ?int
    {
        $end = min($from + self::LOOK_AHEAD, count($signatures));
        for ($index = $from; $signature !== null && $index < $end; $index++) {
            if ($signatures[$index] === $signature) {
                return $index;
            }
        }

        return null;
    }

    /** What tells a statement from its neighbours. Null for a line that needs no number. */
    private static function signature(LineInterface $line): ?string
    {
        $path = str_replace("\u{FEFF}", '', (string) Paths::keysOf($line));
        if ($line instanceof Line\IdentifierAssignmentLine) {
            $value = BackendTokenizer::textOf($line->getValueTokenStream()->getAll());

            return "$path=" . preg_replace('/\s+/', '', $value);
        }
        $needsNoNumber = $line instanceof Line\EmptyLine
            || $line instanceof Line\CommentLine
            || $line instanceof Line\InvalidLine
            || $line instanceof Line\BlockCloseLine;

        return $needsNoNumber ? null : $line::class . $path;
    }
}
