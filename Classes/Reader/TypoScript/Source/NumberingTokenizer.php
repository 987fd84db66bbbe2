<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Source;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LosslessTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\LossyTokenizer;
use TYPO3\CMS\Core\TypoScript\Tokenizer\TokenizerInterface;

/**
 * Gives the statements of the frontend's tokenizer, with the line numbers that only the backend's knows.
 * The two disagree on text after a block comment, and there the frontend is right.
 *
 * @internal
 */
#[Exclude]
final class NumberingTokenizer implements TokenizerInterface
{
    private const LOOK_AHEAD = 20;

    /** @var list<string> the target of every @import */
    public array $imports = [];

    /** @var \WeakMap<LineInterface, int> */
    private \WeakMap $numbers;

    public function __construct(private readonly KnownLines $known)
    {
        $this->numbers = new \WeakMap();
    }

    public function tokenize(string $source): LineStream
    {
        $statements = (new LossyTokenizer())->tokenize($source);
        $lines = iterator_to_array($statements->getNextLine(), false);
        $numbers = $this->known->of($source, static fn(): array => self::count($source, $lines));
        foreach ($lines as $index => $line) {
            if ($line instanceof Line\ImportLine) {
                $this->imports[] = $line->getValueToken()->getValue();
            }
            if (isset($numbers[$index])) {
                $this->numbers[$line] = $numbers[$index];
            }
        }
        return $statements;
    }

    public function numberOf(LineInterface $line): ?int
    {
        return $this->numbers[$line] ?? null;
    }

    /**
     * @param list<LineInterface> $statements
     * @return list<?int> the line number of each
     */
    private static function count(string $source, array $statements): array
    {
        $numbered = [];
        foreach ((new LosslessTokenizer())->tokenize($source)->getNextLine() as $line) {
            $signature = self::signature($line);
            if ($signature !== null) {
                $numbered[] = [$signature, (int) $line->getTokenStream()->reset()->peekNext()?->getLine() + 1];
            }
        }
        $next = 0;
        return array_map(static function (LineInterface $line) use ($numbered, &$next): ?int {
            $signature = self::signature($line);
            for ($index = $next; $signature !== null && $index < $next + self::LOOK_AHEAD && isset($numbered[$index]); $index++) {
                if ($numbered[$index][0] === $signature) {
                    $next = $index + 1;
                    return $numbered[$index][1];
                }
            }
            return null;
        }, $statements);
    }

    private static function signature(LineInterface $line): ?string
    {
        return match (true) {
            $line instanceof Line\IdentifierAssignmentLine => $line->getIdentifierTokenStream() . '=' . trim((string) $line->getValueTokenStream()),
            $line instanceof Line\IdentifierCopyLine, $line instanceof Line\IdentifierReferenceLine,
            $line instanceof Line\IdentifierFunctionLine, $line instanceof Line\IdentifierUnsetLine => $line::class . $line->getIdentifierTokenStream(),
            $line instanceof Line\ConditionLine, $line instanceof Line\ConditionElseLine => $line::class,
            default => null,
        };
    }
}
