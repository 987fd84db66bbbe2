<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Standalone;

use DevMcp\Reader\Code\Node\LeadingOutput;
use DevMcp\Reader\Source\Language;
use DevMcp\Reader\Source\Node\Comment;
use DevMcp\Reader\Source\Node\SyntaxError;
use DevMcp\Reader\Source\Parser;
use DevMcp\Reader\Source\Source;

/**
 * Reads PHP with PHP's own tokenizer, so that a syntax error is exactly the one that PHP would raise.
 *
 * @internal
 */
final class PhpTokenParser implements Parser
{
    public function language(): Language
    {
        return Language::Php;
    }

    public function kinds(): array
    {
        return [SyntaxError::class, Comment::class, LeadingOutput::class];
    }

    public function parse(Source $source): iterable
    {
        try {
            $tokens = @\PhpToken::tokenize($source->text(), TOKEN_PARSE);
        } catch (\CompileError $error) {
            yield new SyntaxError($error->getMessage(), $error->getLine());
            $tokens = @\PhpToken::tokenize($source->text());
        }
        if (count($tokens) > 1 && $tokens[0]->is(T_INLINE_HTML)) {
            yield new LeadingOutput($tokens[0]->text);
        }
        yield from self::comments($tokens);
    }

    /**
     * @param array<\PhpToken> $tokens
     * @return iterable<Comment>
     */
    private static function comments(array $tokens): iterable
    {
        $lastCode = null;
        foreach ($tokens as $token) {
            if ($token->is([T_COMMENT, T_DOC_COMMENT])) {
                $followsCode = $lastCode !== null && self::lastLineOf($lastCode) === $token->line;
                yield new Comment($token->text, $token->line, $followsCode);
            } elseif (!$token->is([T_WHITESPACE, T_OPEN_TAG, T_INLINE_HTML])) {
                $lastCode = $token;
            }
        }
    }

    private static function lastLineOf(\PhpToken $token): int
    {
        return $token->line + substr_count(rtrim($token->text), "\n");
    }
}
