<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use DevMcp\Reader\Code\Node\ArrayKey;
use DevMcp\Reader\Code\Node\ArrayValue;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\NodeVisitorAbstract;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Finds the keys and strings that a file writes into arrays, each with the keys above it.
 *
 * @internal
 */
#[Exclude]
final class KeyCollector extends NodeVisitorAbstract
{
    /** @var list<ArrayKey|ArrayValue> */
    public array $found = [];

    /** @var array<int, true> the object ids of the arrays that were read as part of something larger */
    private array $taken = [];

    public function enterNode(Node $node): null
    {
        if ($node instanceof Expr\Assign || $node instanceof Expr\AssignOp) {
            $this->readAssignment($node->var, $node->expr);
        } elseif ($node instanceof Expr\Array_ && !isset($this->taken[spl_object_id($node)])) {
            $this->readValue($node, [], null);
        }

        return null;
    }

    private function readAssignment(Expr $target, Expr $value): void
    {
        $keys = [];
        while ($target instanceof Expr\ArrayDimFetch) {
            array_unshift($keys, $target->dim);
            $target = $target->var;
        }
        $variable = $target instanceof Expr\Variable && is_string($target->name) ? $target->name : null;
        $path = [];
        foreach ($keys as $index => $key) {
            $path[] = Literal::textOf($key);
            $this->add($key, $path, $index < count($keys) - 1 || $value instanceof Expr\Array_, $variable);
        }
        $this->readValue($value, $path, $variable);
    }

    /** @param list<string|null> $path */
    private function readValue(?Node $value, array $path, ?string $variable): void
    {
        if ($value instanceof Expr\Array_) {
            $this->readArray($value, $path, $variable);
        } elseif ($value instanceof Expr\Ternary) {
            $this->readValue($value->if, $path, $variable);
            $this->readValue($value->else, $path, $variable);
        } elseif ($value instanceof Node\Scalar\String_ || $value instanceof Node\InterpolatedStringPart) {
            if ($path !== []) {
                $this->found[] = new ArrayValue($value->value, $path, $value->getStartLine(), $variable);
            }
        } elseif ($value instanceof Node\Scalar\InterpolatedString) {
            foreach ($value->parts as $part) {
                $this->readValue($part, $path, $variable);
            }
        } elseif ($value instanceof Expr\BinaryOp\Plus || $value instanceof Expr\BinaryOp\Concat) {
            $this->readValue($value->left, $path, $variable);
            $this->readValue($value->right, $path, $variable);
        } elseif ($value instanceof Expr\FuncCall && self::mergesArrays($value)) {
            foreach ($value->getArgs() as $argument) {
                $this->readValue($argument->value, $path, $variable);
            }
        }
    }

    /** @param list<string|null> $path */
    private function readArray(Expr\Array_ $array, array $path, ?string $variable): void
    {
        $this->taken[spl_object_id($array)] = true;
        $position = 0;
        // The parser leaves null for an item that is missing between two commas.
        foreach (array_filter($array->items, is_object(...)) as $item) {
            if ($item->unpack) {
                $this->readValue($item->value, $path, $variable);
                continue;
            }
            $name = $item->key === null ? (string) $position++ : Literal::textOf($item->key);
            $this->add($item->key, [...$path, $name], $item->value instanceof Expr\Array_, $variable);
            $this->readValue($item->value, [...$path, $name], $variable);
        }
    }

    /** @param list<string|null> $path */
    private function add(?Expr $key, array $path, bool $opensArray, ?string $variable): void
    {
        $name = Literal::textOf($key);
        if ($key !== null && $name !== null) {
            $this->found[] = new ArrayKey($name, $path, $key->getStartLine(), $opensArray, $variable);
        }
    }

    private static function mergesArrays(Expr\FuncCall $call): bool
    {
        $functions = ['array_merge', 'array_merge_recursive', 'array_replace', 'array_replace_recursive'];

        return $call->name instanceof Node\Name
            && in_array($call->name->toLowerString(), $functions, true)
            && !$call->isFirstClassCallable();
    }
}
