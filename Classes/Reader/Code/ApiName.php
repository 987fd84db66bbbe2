<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code;

use PhpParser\Node;
use PhpParser\Node\Expr;

/**
 * A class, static method, constant, function or global variable that code names.
 *
 * @internal
 */
final readonly class ApiName
{
    /**
     * @param string $description as the subject of a sentence
     * @param string $word by which a changelog entry calls it
     * @param bool|null $exists null where only running the code would tell
     */
    private function __construct(public string $description, public string $word, public ?bool $exists) {}

    public static function of(Node $node): ?self
    {
        if ($node instanceof Node\Name) {
            return new self("The class $node->name", $node->getLast(), ClassLocator::exists($node->name));
        }
        if ($node instanceof Expr\StaticCall || $node instanceof Expr\ClassConstFetch) {
            return self::ofMember($node);
        }
        if ($node instanceof Expr\ConstFetch) {
            return new self("The constant $node->name", $node->name->name, null);
        }
        if ($node instanceof Expr\FuncCall && $node->name instanceof Node\Name) {
            return new self("The function $node->name()", $node->name->name, null);
        }
        if ($node instanceof Expr\ArrayDimFetch && $node->dim instanceof Node\Scalar\String_) {
            return new self("\$GLOBALS['{$node->dim->value}']", $node->dim->value, null);
        }

        return null;
    }

    private static function ofMember(Expr\StaticCall|Expr\ClassConstFetch $node): ?self
    {
        if (!$node->class instanceof Node\Name || !$node->name instanceof Node\Identifier) {
            return null;
        }
        $class = $node->class->name;
        $member = $node->name->name;
        $hasClass = ClassLocator::exists($class);
        if ($node instanceof Expr\ClassConstFetch) {
            return new self("The constant $class::$member", $member, $hasClass && defined("$class::$member"));
        }
        $isCallable = $hasClass && in_array($member, get_class_methods($class), true);

        return new self("The method $class::$member()", $member, $isCallable);
    }
}
