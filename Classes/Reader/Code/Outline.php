<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The declaration of a class and its members, read from its tokens, so that none of its code runs.
 *
 * @phpstan-type Member array{name: string, signature: string, line: int, comment: string}
 *
 * @internal
 */
#[Exclude]
final readonly class Outline
{
    private const TYPES = [T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM];

    /**
     * @param list<string> $ancestors traits, parent and interfaces
     * @param array<string, Member> $members without the private ones
     */
    private function __construct(public string $declaration, public int $line, public string $comment, public array $ancestors, public array $members) {}

    public static function of(string $code, string $class): ?self
    {
        $imports = Imports::in($code);
        [$depth, $statement, $comment, $head, $members, $traits] = [0, [], '', null, [], []];
        foreach (self::tokens($code) as $token) {
            $home = $head === null ? 0 : 1;
            if ($depth === $home && $token->is(T_DOC_COMMENT)) {
                $comment = $statement === [] ? $token->text : $comment;
            } elseif ($depth === $home && $token->is([';', '{'])) {
                $types = array_keys(array_filter($statement, static fn(\PhpToken $each): bool => $each->is(self::TYPES)));
                if ($head === null && $types !== [] && str_ends_with(strtolower("\\$class"), strtolower('\\' . ($statement[$types[0] + 2]->text ?? '')))) {
                    $head = [self::text($statement, $imports, $types[0] + 3), $statement[0]->line, $comment, self::names(array_slice($statement, $types[0] + 3), $imports)];
                } elseif ($head !== null && $statement !== [] && $statement[0]->is(T_USE)) {
                    array_push($traits, ...self::names($statement, $imports));
                } elseif ($head !== null) {
                    $members += self::members($statement, $comment, $imports);
                }
                [$statement, $comment] = [[], ''];
            } elseif ($depth === $home && $token->is('}') && $head !== null) {
                break;
            } elseif ($depth === $home && !($token->is(T_WHITESPACE) && ($statement === [] || end($statement)->is(T_WHITESPACE)))) {
                $statement[] = $token;
            }
            $depth += (int) $token->is(['{', T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES]) - (int) $token->is('}');
        }

        return $head === null ? null : new self($head[0], $head[1], $head[2], [...$traits, ...$head[3]], $members);
    }

    /** @return iterable<\PhpToken> without attributes and plain comments */
    private static function tokens(string $code): iterable
    {
        $inAttribute = 0;
        foreach (@\PhpToken::tokenize($code) as $token) {
            if ($inAttribute > 0 || $token->is(T_ATTRIBUTE)) {
                $inAttribute += (int) $token->is([T_ATTRIBUTE, '[']) - (int) $token->is(']');
            } elseif (!$token->is([T_COMMENT, T_OPEN_TAG, T_INLINE_HTML, T_ENCAPSED_AND_WHITESPACE])) {
                yield $token;
            }
        }
    }

    /**
     * @param list<\PhpToken> $statement
     * @return array<string, Member> with the properties that a constructor promotes
     */
    private static function members(array $statement, string $comment, Imports $imports): array
    {
        $signature = self::text($statement, $imports);
        preg_match('/^(?|[\w ]*?function &?(\w+)|[\w ]*?(?:const|case) (?:\S+ )?(\w+)(?= ?=|$)|[^=(]*(\$\w+))/', $signature, $name);
        preg_match_all('/(?<=[( ])(?:readonly )?(?:public|protected) [^$,]*(\$\w+)/', ($name[1] ?? '') === '__construct' ? strstr($signature, '(') ?: '' : '', $promoted);
        $isShown = $name !== [] && preg_match('/^[\w ]*?\bprivate /', $signature) !== 1;
        $signatures = ($isShown ? [$name[1] => $signature] : []) + array_combine($promoted[1], $promoted[0]);
        $members = [];
        foreach ($signatures as $each => $text) {
            $members[$each] = ['name' => (string) $each, 'signature' => $text, 'line' => $statement[0]->line, 'comment' => $text === $signature ? $comment : ''];
        }

        return $members;
    }

    /**
     * On one line, with the whole names of classes.
     *
     * @param list<\PhpToken> $tokens
     */
    private static function text(array $tokens, Imports $imports, int $from = 0): string
    {
        $text = '';
        foreach ($tokens as $index => $token) {
            $isClass = $index >= $from && $token->is([T_STRING, T_NAME_QUALIFIED]) && preg_match('/^[A-Z]\w*[a-z]/', $token->text) === 1 && preg_match('/(function|const|case) $|::$/', $text) !== 1;
            $text .= $token->is(T_WHITESPACE) ? ' ' : ($isClass ? $imports->resolve($token->text) : $token->text);
        }

        return trim((string) preg_replace(['/\s+/', '/([(\[]) /', '/,? ([)\]])/'], [' ', '$1', '$1'], $text));
    }

    /**
     * @param list<\PhpToken> $tokens
     * @return list<string>
     */
    private static function names(array $tokens, Imports $imports): array
    {
        $names = array_filter($tokens, static fn(\PhpToken $token): bool => $token->is([T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED]) && !in_array($token->text, ['string', 'int'], true));

        return array_values(array_map(static fn(\PhpToken $token): string => $imports->resolve($token->text), $names));
    }
}
