<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

use DevMcp\Reader\Code\ClassNames;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * The namespace and the imports of a PHP file.
 *
 * @internal
 */
#[Exclude]
final class Imports
{
    private const NAMES = [T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED];

    private string $namespace = '';

    /** @var array<string, string> whole names by their alias in lower case */
    private array $aliases = [];

    /** The start of a grouped import. Its brace makes the names in it a statement of their own. */
    private ?string $group = null;

    /** Takes each statement before a class, in their order. */
    public function read(Statement $statement): void
    {
        $tokens = $statement->tokens;
        if ($this->group !== null) {
            $this->import($tokens, $this->group);
            $this->group = null;
        } elseif ($tokens[0]->is(T_NAMESPACE)) {
            $this->namespace = isset($tokens[1]) ? "{$tokens[1]->text}\\" : '';
            $this->aliases = [];
        } elseif (self::importsClasses($statement)) {
            if (end($tokens)->is(T_NS_SEPARATOR)) {
                $this->group = "{$tokens[1]->text}\\";
            } else {
                $this->import(array_slice($tokens, 1), '');
            }
        }
    }

    public function resolve(string $name): string
    {
        if (str_starts_with($name, '\\')) {
            return substr($name, 1);
        }
        $first = strtolower(explode('\\', $name)[0]);
        if (isset($this->aliases[$first])) {
            return $this->aliases[$first] . substr($name, strlen($first));
        }

        return $this->namespace . $name;
    }

    /**
     * @param list<\PhpToken> $tokens
     * @return list<string> the classes among them
     */
    public function classesIn(array $tokens): array
    {
        $classes = [];
        foreach ($tokens as $token) {
            // An enum names the type of its values where a class names its parent.
            if ($token->is(self::NAMES) && !$token->is(['string', 'int'])) {
                $classes[] = $this->resolve($token->text);
            }
        }

        return $classes;
    }

    private static function importsClasses(Statement $statement): bool
    {
        return $statement->tokens[0]->is(T_USE) && ($statement->tokens[1] ?? null)?->is(self::NAMES) === true;
    }

    /** @param list<\PhpToken> $tokens names between commas, each perhaps with an alias */
    private function import(array $tokens, string $prefix): void
    {
        foreach ($tokens as $index => $token) {
            $beginsImport = $index === 0 || $tokens[$index - 1]->is(',');
            if (!$beginsImport || !$token->is(self::NAMES)) {
                continue;
            }
            $hasAlias = isset($tokens[$index + 2]) && $tokens[$index + 1]->is(T_AS);
            $alias = $hasAlias ? $tokens[$index + 2]->text : ClassNames::short($token->text);
            $this->aliases[strtolower($alias)] = ltrim($prefix . $token->text, '\\');
        }
    }
}
