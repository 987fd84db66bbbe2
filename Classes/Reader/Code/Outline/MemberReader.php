<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

/**
 * Reads the public and protected members from the statements in the body of one class.
 *
 * @internal
 */
final readonly class MemberReader
{
    public function __construct(private string $class, private string $file, private Imports $imports) {}

    /** @return array<string, Member> by name; a constructor also gives the properties that it promotes */
    public function read(Statement $statement): array
    {
        $index = self::indexOfName($statement);
        if ($index === null) {
            return [];
        }
        $name = $statement->tokens[$index]->text;
        $isPrivate = ($statement->indexOf(T_PRIVATE) ?? PHP_INT_MAX) < $index;
        $members = $isPrivate ? [] : [$name => $this->member($name, $statement, $statement->comment)];

        return $name === '__construct' ? $members + $this->promoted($statement, $index) : $members;
    }

    private static function indexOfName(Statement $statement): ?int
    {
        $keyword = $statement->indexOf([T_FUNCTION, T_CONST, T_CASE, T_VARIABLE]);
        if ($keyword === null || $statement->tokens[$keyword]->is(T_VARIABLE)) {
            return $keyword;
        }
        // A type or an ampersand may stand between the keyword and the name.
        return ($statement->indexOf(['(', '=']) ?? count($statement->tokens)) - 1;
    }

    /** @return array<string, Member> */
    private function promoted(Statement $constructor, int $indexOfName): array
    {
        $members = [];
        $start = null;
        $isPrivate = false;
        foreach (array_slice($constructor->tokens, $indexOfName, null, true) as $index => $token) {
            if ($token->is([T_PUBLIC, T_PROTECTED, T_PRIVATE, T_READONLY])) {
                $start ??= $index;
                $isPrivate = $isPrivate || $token->is(T_PRIVATE);
            } elseif ($token->is(T_VARIABLE)) {
                if ($start !== null && !$isPrivate) {
                    $members[$token->text] = $this->member($token->text, $constructor, '', $start, $index - $start + 1);
                }
                $start = null;
                $isPrivate = false;
            }
        }

        return $members;
    }

    private function member(
        string $name,
        Statement $statement,
        string $comment,
        int $from = 0,
        ?int $length = null,
    ): Member {
        $printer = new Printer($statement, $this->imports);

        return new Member(
            name: $name,
            signature: $printer->whole($from, $length),
            briefSignature: $printer->brief($from, $length),
            comment: $comment,
            class: $this->class,
            file: $this->file,
            line: $statement->line(),
        );
    }
}
