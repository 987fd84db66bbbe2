<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Outline;

use DevMcp\Answer\Secret;

/**
 * Masks the literals in a declaration by what they are the value of: a constant, a property, a parameter, an array
 * key or a named argument.
 *
 * @internal
 */
final class SecretValues
{
    private const LONGEST_SHOWN = 2000;

    /** @param string $code one declaration, such as `string $token = 'abc'` */
    public static function maskIn(string $code): string
    {
        foreach (Statement::allIn("<?php $code;") as $statement) {
            foreach (self::in($statement) as $index => $shown) {
                $code = str_replace($statement->tokens[$index]->text, $shown, $code);
            }
        }

        return $code;
    }

    /** @return array<int, string> what to show for each literal, by the index of its token */
    public static function in(Statement $statement): array
    {
        // The value of a case is a name that code has to know, even for a case called Password.
        if ($statement->tokens[0]->is(T_CASE)) {
            return [];
        }
        $names = [];
        $depth = 0;
        $replacements = [];
        foreach ($statement->tokens as $index => $token) {
            if ($token->is(['(', '['])) {
                $depth++;
            } elseif ($token->is([')', ']'])) {
                unset($names[$depth]);
                $depth--;
            } elseif ($token->is(',')) {
                unset($names[$depth]);
            } elseif ($index > 0 && $token->is(['=', ':', T_DOUBLE_ARROW])) {
                $names[$depth] ??= trim($statement->tokens[$index - 1]->text, '$\'"');
            } elseif ($token->is([T_CONSTANT_ENCAPSED_STRING, T_LNUMBER])) {
                $replacements[$index] = self::masked($token->text, $names);
            }
        }

        return $replacements;
    }

    /**
     * @param string $literal as PHP writes it, with its quotes
     * @param array<string> $names all that it stands under
     */
    private static function masked(string $literal, array $names): string
    {
        $value = trim($literal, '\'"');
        $shown = $value;
        foreach ($names as $name) {
            $shown = (string) Secret::short($name, $shown, self::LONGEST_SHOWN);
        }

        return $shown === $value ? $literal : "'$shown'";
    }
}
