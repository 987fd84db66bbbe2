<?php

declare(strict_types=1);

namespace DevMcp\Reader\Label;

use DevMcp\Reader\Fluid\Node\Argument;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Source;
use PhpParser\Node\Expr;
use PhpParser\Node\Identifier;
use PhpParser\Node\Scalar\String_;
use PhpParser\NodeFinder;

/**
 * Tells where code is prepared for a label that does not exist.
 *
 * @internal
 */
final class Fallbacks
{
    public static function keyOf(ViewHelperCall $translate): ?Argument
    {
        return $translate->arguments['id'] ?? $translate->arguments['key'] ?? null;
    }

    public static function coverCall(ViewHelperCall $translate): bool
    {
        if ($translate->has('default') || $translate->hasContent()) {
            return true;
        }
        $parent = $translate->parent();
        if ($parent?->name === 'f:or' && !in_array($translate, $parent->arguments['alternative']->value ?? [], true)) {
            return true;
        }
        for (; $parent !== null; $parent = $parent->parent()) {
            if (self::tests($parent, self::keyOf($translate)?->literal())) {
                return true;
            }
        }

        return false;
    }

    /** In getText, what follows `//` is taken if what stands before it is empty. */
    public static function followInGetText(Text $text, int $start, int $end): bool
    {
        $isGetText = str_ends_with(".$text->key", '.data') || str_contains(substr($text->value, 0, $start), '{');

        return $isGetText && preg_match('~\G\s*//\s*\w~', $text->value, offset: $end) === 1;
    }

    /** @return array<int, list<string>> by line: the strings of translations that `?:`, `?` or `??` tests */
    public static function inPhp(Source $source): array
    {
        $tested = array_column($source->nodes(Expr\Ternary::class), 'cond');
        foreach ($source->nodes(Expr\BinaryOp\Coalesce::class) as $coalesce) {
            // sL() gives an empty text, which ?? lets pass.
            if (self::nameOfCall($coalesce->left) === 'translate') {
                $tested[] = $coalesce->left;
            }
        }
        $strings = [];
        foreach ($tested as $call) {
            if (!in_array(self::nameOfCall($call), ['sL', 'translate'], true)) {
                continue;
            }
            foreach ((new NodeFinder())->findInstanceOf($call, String_::class) as $string) {
                $strings[$string->getStartLine()][] = $string->value;
            }
        }

        return $strings;
    }

    private static function nameOfCall(Expr $call): ?string
    {
        $isCall = $call instanceof Expr\MethodCall || $call instanceof Expr\StaticCall;

        return $isCall && $call->name instanceof Identifier ? $call->name->name : null;
    }

    private static function tests(ViewHelperCall $call, ?string $key): bool
    {
        $condition = $call->arguments[$call->name === 'f:else' ? 'if' : 'condition'] ?? null;
        foreach ($condition->value ?? [] as $part) {
            $isTranslation = $part instanceof ViewHelperCall && $part->name === 'f:translate';
            if ($isTranslation && self::keyOf($part)?->literal() === $key) {
                return true;
            }
        }

        return false;
    }
}
