<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

/**
 * A class with its own members. It is read from tokens, so it needs no boot and runs no code.
 *
 * @internal
 */
final readonly class Outline
{
    /**
     * @param string $file absolute
     * @param list<string> $ancestors traits, parent and interfaces
     * @param array<string, Member> $members by name, without the private ones
     */
    private function __construct(
        public string $class,
        public string $file,
        public int $line,
        public string $signature,
        public string $comment,
        public array $ancestors,
        public array $members,
    ) {}

    /** Null if the file does not declare the class. */
    public static function inFile(string $file, string $class): ?self
    {
        $statements = [...Statement::allIn((string) @file_get_contents($file))];
        $declaration = Declaration::among($statements, $class);
        if ($declaration === null) {
            return null;
        }
        $head = $declaration->statement;
        $reader = new MemberReader($class, $file, $declaration->imports);
        $traits = [];
        $members = [];
        foreach (self::bodyOf($head, $statements) as $statement) {
            if ($statement->tokens[0]->is(T_USE)) {
                array_push($traits, ...$declaration->imports->classesIn($statement->tokens));
            } else {
                $members += $reader->read($statement);
            }
        }

        return new self(
            class: $class,
            file: $file,
            line: $head->line(),
            signature: (new Printer($head, $declaration->imports))->whole(),
            comment: $head->comment,
            ancestors: [...$traits, ...$declaration->ancestors()],
            members: $members,
        );
    }

    /**
     * @param array<Statement> $statements
     * @return iterable<Statement> without those inside methods
     */
    private static function bodyOf(Statement $head, array $statements): iterable
    {
        foreach (array_slice($statements, (int) array_search($head, $statements, true) + 1) as $statement) {
            if ($statement->depth <= $head->depth) {
                return;
            }
            if ($statement->depth === $head->depth + 1) {
                yield $statement;
            }
        }
    }
}
