<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Scalar;
use PhpParser\Node\Stmt;

/**
 * Works out which keys an expression such as `$name . '.'` can stand for.
 *
 * @internal
 */
final readonly class KeyNames
{
    private const MOST_STEPS = 6;

    public function __construct(private ClassCode $class) {}

    /** @return list<string> with Facts::ANY and Facts::NUMBER for those that cannot be listed */
    public function of(?Node $key, Method $in, int $steps = 0): array
    {
        if ($key === null || $steps > self::MOST_STEPS) {
            return [Facts::ANY];
        }
        $keys = match (true) {
            $key instanceof Scalar\String_ => [$key->value],
            $this->isNumber($key) => [Facts::NUMBER],
            $key instanceof Expr\Cast => $this->of($key->expr, $in, $steps),
            $key instanceof Expr\BinaryOp\Concat => $this->joined($key, $in, $steps),
            $key instanceof Expr\Ternary => [
                ...$this->of($key->if ?? $key->cond, $in, $steps + 1),
                ...$this->of($key->else, $in, $steps + 1),
            ],
            $key instanceof Expr\Variable => $this->ofVariable((string) Method::variableName($key), $in, $steps + 1),
            $key instanceof Expr\ClassConstFetch => $this->of($this->valueOf($key), $in, $steps + 1),
            default => [],
        };
        return array_values(array_unique($keys)) ?: [Facts::ANY];
    }

    private function isNumber(Node $key): bool
    {
        if ($key instanceof Scalar\Int_ || $key instanceof Expr\Cast\Int_ || $key instanceof Expr\BinaryOp\Plus) {
            return true;
        }
        $type = $this->class->types[Method::propertyName($key) ?? ''] ?? null;
        return $type instanceof Node\Identifier && $type->name === 'int';
    }

    /** @return list<string> */
    private function joined(Expr\BinaryOp\Concat $concat, Method $in, int $steps): array
    {
        $keys = [];
        $ends = $this->of($concat->right, $in, $steps);
        foreach ($this->of($concat->left, $in, $steps) as $start) {
            foreach ($ends as $end) {
                $keys[] = match (true) {
                    $start === Facts::NUMBER, $start === Facts::ANY => $start,
                    $end === Facts::NUMBER, $end === Facts::ANY => Facts::ANY,
                    default => $start . $end,
                };
            }
        }
        return $keys;
    }

    /** @return list<string> */
    private function ofVariable(string $name, Method $in, int $steps): array
    {
        $position = $in->positionOf($name);
        $keys = $position === null ? [] : $this->ofParameter($position, $in, $steps);
        foreach ($in->definitionsOf($name) as $definition) {
            if ($definition instanceof Stmt\Foreach_) {
                $isKey = Method::variableName($definition->keyVar) === $name;
                array_push($keys, ...$this->ofItems($definition->expr, $isKey, $in, $steps));
            } else {
                array_push($keys, ...$this->of($definition->expr, $in, $steps));
            }
        }
        return $keys;
    }

    /** @return list<string> */
    private function ofParameter(int $position, Method $method, int $steps): array
    {
        $keys = [];
        foreach ($this->class->methods as $caller) {
            foreach ($caller->calls() as $call) {
                if ($this->class->ownCallee($call, $caller) === $method) {
                    array_push($keys, ...$this->of($call->args[$position]->value ?? null, $caller, $steps));
                }
            }
        }
        return $keys ?: [Facts::ANY];
    }

    /** @return list<string> */
    private function ofItems(?Node $list, bool $isKey, Method $in, int $steps): array
    {
        $keys = [];
        if ($list instanceof Expr\Array_) {
            foreach ($list->items as $item) {
                array_push($keys, ...$this->of($isKey ? $item->key : $item->value, $in, $steps));
            }
        } elseif ($list instanceof Expr\StaticCall && $list->name instanceof Node\Identifier) {
            $keys = $list->name->name === 'filterAndSortByNumericKeys' ? [Facts::NUMBER] : [];
        } elseif ($list instanceof Expr\Variable && $steps < self::MOST_STEPS) {
            foreach ($in->definitionsOf((string) Method::variableName($list)) as $definition) {
                $value = $definition instanceof Expr\Assign ? $definition->expr : null;
                array_push($keys, ...$this->ofItems($value, $isKey, $in, $steps + 1));
            }
        } elseif ($list !== null && $steps < self::MOST_STEPS) {
            $keys = $this->ofItems($this->valueOf($list), $isKey, $in, $steps + 1);
        }
        return $keys ?: [Facts::ANY];
    }

    /** Of a constant or a property of this class. */
    private function valueOf(Node $member): ?Expr
    {
        if (!$member instanceof Expr\ClassConstFetch) {
            return $this->class->values[Method::propertyName($member) ?? ''] ?? null;
        }
        $isOwn = $member->class instanceof Node\Name && $member->class->isSpecialClassName();
        return $isOwn && $member->name instanceof Node\Identifier
            ? $this->class->values[$member->name->name] ?? null
            : null;
    }
}
