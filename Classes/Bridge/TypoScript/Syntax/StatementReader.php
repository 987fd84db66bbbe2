<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Syntax;

use DevMcp\Bridge\TypoScript\Limits;
use DevMcp\Bridge\TypoScript\Paths;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\TokenInterface;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\TokenType;

/**
 * Turns the lines of the backend's tokenizer into statements. It also gives those that the tokenizer drops in silence.
 *
 * @internal
 */
#[Exclude]
final class StatementReader
{
    private const COMMENT_STARTS = [
        TokenType::T_COMMENT_ONELINE_HASH,
        TokenType::T_COMMENT_ONELINE_DOUBLESLASH,
        TokenType::T_COMMENT_MULTILINE_START,
    ];

    /** @var list<Statement> */
    private array $statements = [];

    /** @var list<Statement> outermost first */
    private array $openBlocks = [];

    private int $lastLineRead = 0;

    /** @param list<string> $lines */
    private function __construct(private readonly array $lines) {}

    /** @return list<Statement> in the order of the text */
    public static function read(string $text): array
    {
        $reader = new self(BackendTokenizer::split($text));
        foreach (BackendTokenizer::tokenize($text) as $line) {
            $reader->take($line);
        }
        $reader->addDroppedLinesBefore(count($reader->lines) + 1);

        return $reader->statements;
    }

    private function take(LineInterface $line): void
    {
        $tokens = array_values($line->getTokenStream()->getAll());
        if ($tokens === []) {
            return;
        }
        $first = $tokens[0]->getLine() + 1;
        $last = max($first, $tokens[count($tokens) - 1]->getLine() + 1);
        $this->addDroppedLinesBefore($first);
        $this->lastLineRead = $last;
        if ($line instanceof Line\EmptyLine) {
            return;
        }
        $statement = $this->statementOf($line, $tokens, $first, $last);
        $this->statements[] = $statement;
        if ($statement->kind === StatementKind::BlockStart) {
            $this->openBlocks[] = $statement;
        } elseif ($statement->kind === StatementKind::BlockEnd) {
            array_pop($this->openBlocks);
        } elseif ($statement->kind->endsAllBlocks()) {
            $this->openBlocks = [];
        }
    }

    private function addDroppedLinesBefore(int $next): void
    {
        for ($number = $this->lastLineRead + 1; $number < $next; $number++) {
            $text = $this->lines[$number - 1];
            if (preg_match('/\w/', $text) === 1) {
                $kind = self::isOldInclude($text) ? StatementKind::OldInclude : StatementKind::MissingOperator;
                $this->statements[] = new Statement($kind, $number, $number, trim($text), strspn($text, " \t"));
            }
        }
    }

    /** @param list<TokenInterface> $tokens */
    private function statementOf(LineInterface $line, array $tokens, int $first, int $last): Statement
    {
        $text = $this->lines[$first - 1];
        $kind = self::kindOf($line, $tokens, trim($text));
        $keys = Paths::keysOf($line);
        $name = $keys === null ? '' : Paths::ofTokens($keys);
        $block = $this->openBlocks[count($this->openBlocks) - 1] ?? null;
        $valueTokens = self::valueTokensOf($line);

        return new Statement(
            kind: $name === BackendTokenizer::FILLER ? StatementKind::Invalid : $kind,
            line: $first,
            lastLine: $last,
            text: trim($text),
            indent: strspn($text, " \t"),
            name: $name,
            path: $keys === null ? '' : self::pathBelow($block, $name),
            depth: $keys === null ? 0 : ($block->depth ?? 0) + count($keys->getAll()),
            value: self::valueOf($line, $valueTokens),
            valueLine: $valueTokens === [] ? $first : $valueTokens[0]->getLine() + 1,
            comment: self::commentIn($tokens),
        );
    }

    private static function isOldInclude(string $text): bool
    {
        return str_starts_with(ltrim($text), '<INCLUDE_TYPOSCRIPT');
    }

    /** Past the limit a path stops growing, since the paths of all open blocks together would fill the memory. */
    private static function pathBelow(?Statement $block, string $name): string
    {
        if ($block === null) {
            return $name;
        }

        return $block->depth > Limits::DEPTH ? $block->path : "$block->path.$name";
    }

    /** @param list<TokenInterface> $tokens */
    private static function kindOf(LineInterface $line, array $tokens, string $text): StatementKind
    {
        return match (true) {
            self::isOldInclude($text) => StatementKind::OldInclude,
            $line instanceof Line\IdentifierAssignmentLine => StatementKind::Assignment,
            $line instanceof Line\IdentifierFunctionLine => StatementKind::Modifier,
            $line instanceof Line\IdentifierCopyLine => StatementKind::Copy,
            $line instanceof Line\IdentifierReferenceLine => StatementKind::Reference,
            $line instanceof Line\IdentifierUnsetLine => StatementKind::Removal,
            $line instanceof Line\IdentifierBlockOpenLine => StatementKind::BlockStart,
            $line instanceof Line\BlockCloseLine => StatementKind::BlockEnd,
            $line instanceof Line\ConditionLine => StatementKind::Condition,
            $line instanceof Line\ConditionElseLine => StatementKind::ConditionElse,
            $line instanceof Line\ConditionStopLine => StatementKind::ConditionEnd,
            $line instanceof Line\ImportLine => StatementKind::Import,
            default => self::kindOfOther($line, $tokens),
        };
    }

    /** @param list<TokenInterface> $tokens */
    private static function kindOfOther(LineInterface $line, array $tokens): StatementKind
    {
        $types = array_map(static fn(TokenInterface $token): TokenType => $token->getType(), $tokens);
        $has = static fn(TokenType $type): bool => in_array($type, $types, true);
        if ($has(TokenType::T_COMMENT_MULTILINE_START) && !$has(TokenType::T_COMMENT_MULTILINE_STOP)) {
            return StatementKind::UnclosedComment;
        }
        $opensValue = $has(TokenType::T_OPERATOR_ASSIGNMENT_MULTILINE_START);
        if ($opensValue && !$has(TokenType::T_OPERATOR_ASSIGNMENT_MULTILINE_STOP)) {
            return StatementKind::UnclosedValue;
        }

        return $line instanceof Line\CommentLine ? StatementKind::Comment : StatementKind::Invalid;
    }

    /** @return list<TokenInterface> */
    private static function valueTokensOf(LineInterface $line): array
    {
        return array_values(match (true) {
            $line instanceof Line\IdentifierAssignmentLine => $line->getValueTokenStream()->getAll(),
            $line instanceof Line\IdentifierFunctionLine => $line->getFunctionValueTokenStream()->getAll(),
            $line instanceof Line\ConditionLine => [$line->getTokenValue()],
            $line instanceof Line\ImportLine => [$line->getValueToken()],
            default => [],
        });
    }

    /** @param list<TokenInterface> $valueTokens */
    private static function valueOf(LineInterface $line, array $valueTokens): string
    {
        if ($line instanceof Line\IdentifierCopyLine || $line instanceof Line\IdentifierReferenceLine) {
            return (string) $line->getValueTokenStream();
        }

        return BackendTokenizer::textOf($valueTokens);
    }

    /** @param list<TokenInterface> $tokens */
    private static function commentIn(array $tokens): string
    {
        foreach ($tokens as $index => $token) {
            if (in_array($token->getType(), self::COMMENT_STARTS, true)) {
                return trim(BackendTokenizer::textOf(array_slice($tokens, $index)));
            }
        }

        return '';
    }
}
