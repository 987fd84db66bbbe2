<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

use DevMcp\Reader\Code\ClassNames;

/**
 * The head of a class, interface, trait or enum. It is read from tokens, so it needs no boot and runs no code.
 *
 * @internal
 */
final readonly class Declaration
{
    /** @param int $keyword the index of the token before the name */
    private function __construct(public Statement $statement, public Imports $imports, private int $keyword) {}

    /** @param string|null $class null for the first in the file */
    public static function inFile(string $file, ?string $class = null): ?self
    {
        return self::among(Statement::allIn((string) @file_get_contents($file)), $class);
    }

    /** @param iterable<Statement> $statements */
    public static function among(iterable $statements, ?string $class): ?self
    {
        $imports = new Imports();
        $wanted = $class === null ? null : ClassNames::short($class);
        $isPastImports = false;
        foreach ($statements as $statement) {
            $keyword = $statement->indexOf([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM]);
            $name = $keyword === null ? null : $statement->tokens[$keyword + 1] ?? null;
            if ($keyword !== null && $name !== null && $name->is(T_STRING)) {
                if ($wanted === null || strcasecmp($name->text, $wanted) === 0) {
                    return new self($statement, $imports, $keyword);
                }
                // From here on, `use` may take in a trait.
                $isPastImports = true;
            } elseif (!$isPastImports) {
                $imports->read($statement);
            }
        }

        return null;
    }

    public function canHaveInstances(): bool
    {
        return $this->statement->tokens[$this->keyword]->is(T_CLASS) && $this->statement->indexOf(T_ABSTRACT) === null;
    }

    /** @return list<string> its parent and its interfaces */
    public function ancestors(): array
    {
        return $this->imports->classesIn(array_slice($this->statement->tokens, $this->keyword + 2));
    }
}
