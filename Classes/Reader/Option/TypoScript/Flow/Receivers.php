<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use PhpParser\Node;
use PhpParser\Node\Expr;

/**
 * Works out the class whose method a call reaches.
 *
 * @internal
 */
final readonly class Receivers
{
    /** Older code declares no type for the renderer, but always names it alike. */
    private const RENDERER = '/cObj|contentObject(Renderer)?$/i';

    public function __construct(private ClassCode $class) {}

    public function of(Expr\CallLike $call, Method $in): ?string
    {
        if ($call instanceof Expr\StaticCall || $call instanceof Expr\New_) {
            return self::className($call->class);
        }
        if (!$call instanceof Expr\MethodCall && !$call instanceof Expr\NullsafeMethodCall) {
            return null;
        }
        $class = $this->classOf($call->var, $in);
        if ($class === null && preg_match(self::RENDERER, self::nameOf($call->var)) === 1) {
            return Amendments::RENDERER;
        }
        return $class;
    }

    /** Of a variable, a property, a function or a method. Empty if it is computed. */
    public static function nameOf(Node $node): string
    {
        $name = property_exists($node, 'name') ? $node->name : null;
        if ($name instanceof Node\Identifier || $name instanceof Node\Name) {
            return $name->name;
        }
        return is_string($name) ? $name : '';
    }

    private function classOf(Expr $object, Method $in): ?string
    {
        $variable = Method::variableName($object);
        if ($variable === null) {
            return self::className($this->class->types[Method::propertyName($object) ?? ''] ?? null)
                ?? $this->classMadeBy($object, $in);
        }
        $position = $in->positionOf($variable);
        if ($position !== null) {
            return self::className($in->node->params[$position]->type);
        }
        $definition = $in->definitionsOf($variable)[0] ?? null;
        return $definition instanceof Expr\Assign ? $this->classMadeBy($definition->expr, $in) : null;
    }

    private function classMadeBy(Expr $call, Method $in): ?string
    {
        if ($call instanceof Expr\New_) {
            return self::className($call->class);
        }
        if ($call instanceof Expr\StaticCall && self::nameOf($call) === 'makeInstance') {
            $name = $call->args[0]->value ?? null;
            return $name instanceof Expr\ClassConstFetch ? self::className($name->class) : null;
        }
        if (self::nameOf($call) === 'getMenuObjectByType') {
            return Amendments::MENU;
        }
        $callee = $call instanceof Expr\CallLike ? $this->class->ownCallee($call, $in) : null;
        return self::className($callee?->node->returnType);
    }

    private static function className(?Node $type): ?string
    {
        $type = $type instanceof Node\NullableType ? $type->type : $type;
        return $type instanceof Node\Name\FullyQualified ? $type->name : null;
    }
}
