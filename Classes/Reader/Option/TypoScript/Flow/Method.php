<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;
use PhpParser\NodeFinder;

/**
 * A method with the statements that fill its variables.
 *
 * @internal
 */
final class Method
{
    /** @var array<string, list<Expr\Assign|Stmt\Foreach_>>|null */
    private ?array $definitions = null;

    /** @var list<Expr\MethodCall|Expr\StaticCall>|null */
    private ?array $calls = null;

    /**
     * @param string $name for a method that is overridden, with a `^` before it for each generation
     * @param string|null $parent the parent of the class that declares it
     */
    public function __construct(
        public readonly string $name,
        public readonly Stmt\ClassMethod $node,
        public readonly string $file,
        public readonly ?string $parent,
    ) {}

    /** @return list<Expr\Assign|Stmt\Foreach_> */
    public function definitionsOf(string $variable): array
    {
        $this->scan();
        return $this->definitions[$variable] ?? [];
    }

    /** @return list<Expr\MethodCall|Expr\StaticCall> */
    public function calls(): array
    {
        $this->scan();
        return $this->calls ?? [];
    }

    public function positionOf(string $parameter): ?int
    {
        foreach ($this->node->params as $position => $each) {
            if (self::variableName($each->var) === $parameter) {
                return $position;
            }
        }
        return null;
    }

    public static function variableName(?Node $node): ?string
    {
        return $node instanceof Expr\Variable && is_string($node->name) ? $node->name : null;
    }

    /** Null for anything but `$this->name`. */
    public static function propertyName(?Node $node): ?string
    {
        $isOwn = $node instanceof Expr\PropertyFetch && self::variableName($node->var) === 'this';
        return $isOwn && $node->name instanceof Node\Identifier ? $node->name->name : null;
    }

    private function scan(): void
    {
        if ($this->definitions !== null) {
            return;
        }
        $this->definitions = [];
        foreach ((new NodeFinder())->findInstanceOf($this->node, Node::class) as $node) {
            if ($node instanceof Expr\Assign) {
                $this->definitions[self::variableName($node->var) ?? ''][] = $node;
            } elseif ($node instanceof Stmt\Foreach_) {
                $this->definitions[self::variableName($node->valueVar) ?? ''][] = $node;
                $this->definitions[self::variableName($node->keyVar) ?? ''][] = $node;
            } elseif ($node instanceof Expr\MethodCall || $node instanceof Expr\StaticCall) {
                $this->calls[] = $node;
            }
        }
    }
}
