<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

/**
 * The tokens of a PHP file up to the next semicolon or brace.
 *
 * @internal
 */
final readonly class Statement
{
    /**
     * @param non-empty-list<\PhpToken> $tokens without white space, comments and attributes
     * @param array<int, true> $spaced the indexes of the tokens that have white space before them
     * @param string $comment the doc comment before it
     * @param int $depth the number of braces around it
     */
    public function __construct(
        public array $tokens,
        public array $spaced,
        public string $comment,
        public int $depth,
    ) {}

    /** @return iterable<self> */
    public static function allIn(string $code): iterable
    {
        $depth = 0;
        $tokens = [];
        $spaced = [];
        $comment = '';
        foreach (self::tokensIn($code) as $token) {
            if ($token->is([T_WHITESPACE, T_COMMENT])) {
                $spaced[count($tokens)] = true;
            } elseif ($token->is(T_DOC_COMMENT)) {
                $comment = $tokens === [] ? $token->text : $comment;
            } elseif (!$token->is([';', '{', '}', T_DOLLAR_OPEN_CURLY_BRACES])) {
                $tokens[] = $token;
            } else {
                if ($tokens !== []) {
                    yield new self($tokens, $spaced, $comment, $depth);
                }
                $depth += match ($token->text) {
                    ';' => 0,
                    '}' => -1,
                    default => 1,
                };
                $tokens = [];
                $spaced = [];
                $comment = '';
            }
        }
    }

    /** @param int|string|list<int|string> $kind as for PhpToken::is() */
    public function indexOf(int|string|array $kind): ?int
    {
        foreach ($this->tokens as $index => $token) {
            if ($token->is($kind)) {
                return $index;
            }
        }

        return null;
    }

    public function line(): int
    {
        return $this->tokens[0]->line;
    }

    /** @return iterable<\PhpToken> without attributes, and without the text of templates and heredocs */
    private static function tokensIn(string $code): iterable
    {
        $bracketsInAttribute = 0;
        foreach (@\PhpToken::tokenize($code) as $token) {
            if ($token->is([T_OPEN_TAG, T_CLOSE_TAG, T_INLINE_HTML, T_ENCAPSED_AND_WHITESPACE])) {
                continue;
            }
            if ($bracketsInAttribute === 0 && !$token->is(T_ATTRIBUTE)) {
                yield $token;
            } elseif ($token->is([T_ATTRIBUTE, '['])) {
                $bracketsInAttribute++;
            } elseif ($token->is(']')) {
                $bracketsInAttribute--;
            }
        }
    }
}
