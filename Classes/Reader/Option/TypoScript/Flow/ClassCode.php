<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;

/**
 * The members of a class, with those of its parents and traits.
 *
 * @internal
 */
final class ClassCode
{
    /** @var array<string, Method> */
    public array $methods = [];

    /** @var array<string, Node|null> the types of the properties */
    public array $types = [];

    /** @var array<string, Expr> the constants, and the defaults of the properties */
    public array $values = [];

    public string $file = '';

    public function __construct(public readonly string $name) {}

    /** Add the class itself first, since the first member of a name counts. */
    public function add(Stmt\ClassLike $class, string $file): void
    {
        $this->file = $this->file ?: $file;
        foreach ($class->getMethods() as $method) {
            $name = $method->name->name;
            while (isset($this->methods[$name])) {
                $name = "^$name";
            }
            $parent = $class instanceof Stmt\Class_ ? $class->extends?->name : null;
            $this->methods[$name] = new Method($name, $method, $file, $parent);
        }
        foreach ($class->getMethod('__construct')->params ?? [] as $parameter) {
            if ($parameter->flags !== 0) {
                $this->types[(string) Method::variableName($parameter->var)] ??= $parameter->type;
            }
        }
        foreach ($class->getProperties() as $property) {
            $this->types[$property->props[0]->name->name] ??= $property->type;
            if ($property->props[0]->default !== null) {
                $this->values[$property->props[0]->name->name] ??= $property->props[0]->default;
            }
        }
        foreach ($class->getConstants() as $constant) {
            $this->values[$constant->consts[0]->name->name] ??= $constant->consts[0]->value;
        }
    }

    /** The method of this class that a call on `$this`, `self` or `parent` reaches. */
    public function ownCallee(Expr\CallLike $call, Method $caller): ?Method
    {
        $isCall = $call instanceof Expr\MethodCall || $call instanceof Expr\StaticCall;
        if (!$isCall || !$call->name instanceof Node\Identifier) {
            return null;
        }
        $name = $call->name->name;
        if ($call instanceof Expr\MethodCall) {
            return Method::variableName($call->var) === 'this' ? $this->methods[$name] ?? null : null;
        }
        if (!$call->class instanceof Node\Name || !$call->class->isSpecialClassName()) {
            return null;
        }
        if ($call->class->name === 'parent' && ltrim($caller->name, '^') === $name) {
            return $this->methods["^$caller->name"] ?? null;
        }
        return $this->methods[$name] ?? null;
    }
}
