<?php

declare(strict_types=1);

namespace DevMcp\TypoScript\Source;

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
final class NumberingTokenizer implements TokenizerInterface
{
    private const LOOK_AHEAD = 20;

    /** @var list<string> the target of every @import */
    public array $imports = [];

    /** @var \WeakMap<LineInterface, int> */
    private \WeakMap $numbers;

    public function __construct()
    {
        $this->numbers = new \WeakMap();
    }

    public function tokenize(string $source): LineStream
    {
        $numbered = [];
        foreach ((new LosslessTokenizer())->tokenize($source)->getNextLine() as $line) {
            $signature = self::signature($line);
            if ($signature !== null) {
                $numbered[] = [$signature, (int) $line->getTokenStream()->reset()->peekNext()?->getLine() + 1];
            }
        }
        $statements = (new LossyTokenizer())->tokenize($source);
        $next = 0;
        foreach ($statements->getNextLine() as $line) {
            if ($line instanceof Line\ImportLine) {
                $this->imports[] = $line->getValueToken()->getValue();
            }
            $signature = self::signature($line);
            for ($index = $next; $signature !== null && $index < $next + self::LOOK_AHEAD && isset($numbered[$index]); $index++) {
                if ($numbered[$index][0] === $signature) {
                    $this->numbers[$line] = $numbered[$index][1];
                    $next = $index + 1;
                    break;
                }
            }
        }
        return $statements;
    }

    public function numberOf(LineInterface $line): ?int
    {
        return $this->numbers[$line] ?? null;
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
