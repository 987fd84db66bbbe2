<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use DevMcp\Reader\Code\Parser\Literal;
use DevMcp\Reader\Source\Source;
use PhpParser\Node;
use PhpParser\Node\Expr\CallLike;
use PhpParser\Node\Expr\FuncCall;
use PhpParser\Node\Expr\MethodCall;
use PhpParser\Node\Stmt\ClassLike;

/**
 * The classes that a PHP file does not expect from the autoloader, because it declares them or asks for them.
 *
 * @internal
 */
final class OptionalClasses
{
    /** In lower case. Services.php asks the container for the service of an optional extension. */
    private const QUESTIONS = [
        'class_exists', 'interface_exists', 'trait_exists', 'enum_exists', 'method_exists', 'hasdefinition',
    ];

    /** Whether the line may name the class although it is not installed. */
    public static function excuse(Source $source, string $class, int $line): bool
    {
        $declared = $source->nodes(ClassLike::class);
        foreach ($declared as $declaration) {
            if ($declaration->name !== null && strcasecmp((string) $declaration->namespacedName, $class) === 0) {
                return true;
            }
        }
        foreach ($source->nodes(CallLike::class) as $call) {
            if (strcasecmp(self::askedFor($call) ?? '', $class) !== 0) {
                continue;
            }
            $isInQuestion = $call->getStartLine() <= $line && $line <= $call->getEndLine();
            // In a class, one method may ask on behalf of another.
            if ($isInQuestion || $source->isGuardedAt($line) || $declared !== []) {
                return true;
            }
        }

        return false;
    }

    private static function askedFor(CallLike $call): ?string
    {
        if (!$call instanceof FuncCall && !$call instanceof MethodCall) {
            return null;
        }
        $function = $call->name instanceof Node\Expr ? null : $call->name->toLowerString();
        $argument = $call->args[0] ?? null;
        if (!in_array($function, self::QUESTIONS, true) || !$argument instanceof Node\Arg) {
            return null;
        }

        return ClassNames::namedBy($argument->value)->name ?? ltrim((string) Literal::textOf($argument->value), '\\');
    }
}
