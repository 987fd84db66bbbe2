<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

/**
 * The classes that a PHP file uses, with its imports resolved.
 *
 * @internal
 */
final class ClassNames
{
    private const NAMES = [T_STRING, T_NAME_QUALIFIED, T_NAME_FULLY_QUALIFIED];

    /** @return list<array{class: string, method: ?string, line: int}> with the method of `X::class . '->method'` */
    public static function in(string $code): array
    {
        $tokens = array_values(array_filter(@\PhpToken::tokenize($code), static fn(\PhpToken $token): bool => !$token->isIgnorable()));
        $imports = Imports::in($code);
        $found = [];
        foreach ($tokens as $index => $token) {
            [$before, $after] = [$tokens[$index - 1] ?? $token, $tokens[$index + 1] ?? $token];
            $isClass = $token->is(self::NAMES) && !$before->is([T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON])
                && ($after->is([T_DOUBLE_COLON, T_VARIABLE]) || $before->is([T_NEW, T_EXTENDS, T_IMPLEMENTS, T_INSTANCEOF, T_ATTRIBUTE]));
            $isBuiltIn = in_array(strtolower($token->text), ['self', 'parent', 'string', 'int', 'float', 'bool', 'mixed', 'object', 'iterable', 'null', 'false', 'true'], true);
            if ($isClass && !$isBuiltIn) {
                $class = $imports->resolve($token->text);
                $tail = implode('', array_map(static fn(\PhpToken $each): string => $each->text, array_slice($tokens, $index + 1, 4)));
                $found[] = ['class' => $class, 'method' => preg_match('/^::class\.[\'"](?:->|::)(\w+)[\'"]$/', $tail, $method) === 1 ? $method[1] : null, 'line' => $token->line];
            }
        }

        return $found;
    }

    public static function short(string $class): string
    {
        return basename(strtr($class, '\\', '/'));
    }
}
