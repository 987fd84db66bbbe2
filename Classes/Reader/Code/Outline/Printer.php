<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

use DevMcp\Reader\Code\ClassNames;

/**
 * Writes a statement, or a part of it, on one line, with its secrets masked.
 *
 * @internal
 */
final readonly class Printer
{
    private const BEFORE_OWN_NAME = [
        T_FUNCTION, T_CONST, T_CASE, T_DOUBLE_COLON, T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM,
    ];

    /** @var array<int, string> by the index of the token */
    private array $literals;

    public function __construct(private Statement $statement, private Imports $imports)
    {
        $this->literals = SecretValues::in($statement);
    }

    /** With the whole names of classes. */
    public function whole(int $from = 0, ?int $length = null): string
    {
        return $this->join($this->words($from, $length, isBrief: false));
    }

    /** With the short names of classes, and without what goes without saying. */
    public function brief(int $from = 0, ?int $length = null): string
    {
        $words = $this->words($from, $length, isBrief: true);
        if ($this->statement->tokens[$from]->is(T_PUBLIC)) {
            unset($words[$from]);
        }
        unset($words[$this->statement->indexOf(T_FUNCTION) ?? -1]);

        return $this->join($words);
    }

    /** @return array<int, string> by the index of the token */
    private function words(int $from, ?int $length, bool $isBrief): array
    {
        $words = [];
        foreach (array_slice($this->statement->tokens, $from, $length, true) as $index => $token) {
            if ($this->isClass($index)) {
                $class = $this->imports->resolve($token->text);
                $words[$index] = $isBrief ? ClassNames::short($class) : $class;
            } elseif ($isBrief && $token->is(T_NAME_FULLY_QUALIFIED) && substr_count($token->text, '\\') > 1) {
                $words[$index] = ClassNames::short($token->text);
            } else {
                $words[$index] = (string) preg_replace('/\s+/', ' ', $this->literals[$index] ?? $token->text);
            }
        }

        return $words;
    }

    private function isClass(int $index): bool
    {
        $tokens = $this->statement->tokens;
        if (!$tokens[$index]->is([T_STRING, T_NAME_QUALIFIED])) {
            return false;
        }
        $isOwnName = ($tokens[$index - 1] ?? null)?->is(self::BEFORE_OWN_NAME) === true
            || ($tokens[$index + 1] ?? null)?->is('=') === true;
        // A type of PHP begins in lower case, and a constant is all upper case.
        $name = $tokens[$index]->text;

        return !$isOwnName && ctype_upper($name[0]) && strtoupper($name) !== $name;
    }

    /** @param array<int, string> $words */
    private function join(array $words): string
    {
        $text = '';
        $previous = null;
        foreach ($words as $index => $word) {
            $closes = $word === ')' || $word === ']';
            if ($closes && $previous === ',') {
                $text = substr($text, 0, -1);
            }
            if (isset($this->statement->spaced[$index]) && !$closes && !in_array($previous, [null, '(', '['], true)) {
                $text .= ' ';
            }
            $text .= $word;
            $previous = $word;
        }

        return $text;
    }
}
