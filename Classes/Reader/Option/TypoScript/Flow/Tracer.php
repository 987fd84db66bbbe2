<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript\Flow;

use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;

/**
 * Follows the arrays in a class to the keys that are read from them. It ignores the order of statements and who
 * calls a method, so it errs towards too many keys.
 *
 * @internal
 */
final class Tracer
{
    /** Methods that give a part of the TypoScript, and the names of the nodes for it. */
    public const SOURCES = ['getConfigArray' => '@config', 'getConfigTree' => '@config', 'getPageArray' => '@page'];

    /** Functions that give back the arrays that they get, with some keys more or less. */
    private const PASSING = '/^(array_(merge|replace|filter|reverse|slice|unique|diff|intersect)\w*|mergeTSRef)$/';

    /** Functions that make nothing of the keys. */
    private const BLIND = '/^(is_\w+|count|\w*sort|reset|trim|json_encode|serialize|filterAndSortByNumericKeys'
        . '|debug|info|notice|warning|error)$/';

    private const KEY_FIRST = ['stdWrapValue', 'array_key_exists'];

    private readonly Facts $facts;
    private readonly KeyNames $keys;
    private readonly Receivers $receivers;
    private Method $method;
    private int $literals = 0;

    private function __construct(private readonly ClassCode $class)
    {
        $this->facts = new Facts();
        $this->keys = new KeyNames($class);
        $this->receivers = new Receivers($class);
    }

    public static function factsOf(ClassCode $class): Facts
    {
        $tracer = new self($class);
        foreach ($class->methods as $method) {
            $tracer->traceMethod($method);
        }
        return $tracer->facts;
    }

    private function traceMethod(Method $method): void
    {
        $this->method = $method;
        if ($method->node->stmts === null) {
            return;
        }
        $this->facts->methods[$method->name] = true;
        foreach ($method->node->params as $position => $parameter) {
            $name = (string) Method::variableName($parameter->var);
            $target = $parameter->variadic ? Facts::ESCAPED : $this->node("$method->name\$$name");
            $this->facts->hand($this->node("$method->name#$position"), $target);
            $this->facts->hand($this->node("$method->name#$name"), $target);
            if ($parameter->flags !== 0) {
                $this->facts->hand($target, $this->node("\$$name"));
            }
        }

        // A processor may give its options to the template.
        if ($method->node->isPublic() && !Amendments::isCore($this->class->name)) {
            $this->facts->hand($this->node("$method->name()"), Facts::ESCAPED);
        }
        $this->traceAll($method->node->stmts);
    }

    /** @return list<string> the nodes that the expression may stand for */
    private function trace(?Node $code): array
    {
        return match (true) {
            $code === null => [],
            $code instanceof Expr\Variable => [$this->node("{$this->method->name}\$" . Method::variableName($code))],
            $code instanceof Expr\ArrayDimFetch => $this->traceAccess($code),
            $code instanceof Expr\PropertyFetch && Method::propertyName($code) !== null
                => [$this->node('$' . Method::propertyName($code))],
            $code instanceof Expr\CallLike => $this->traceCall($code),
            $code instanceof Expr\Assign,
            $code instanceof Expr\AssignRef,
            $code instanceof Expr\AssignOp\Coalesce,
            $code instanceof Expr\AssignOp\Plus => $this->assign($this->trace($code->expr), $code->var),
            $code instanceof Expr\Cast\Array_ => $this->trace($code->expr),
            $code instanceof Expr\BinaryOp\Coalesce,
            $code instanceof Expr\BinaryOp\Plus => [...$this->trace($code->left), ...$this->trace($code->right)],
            $code instanceof Expr\Ternary => $this->traceTernary($code),
            $code instanceof Expr\Array_ => $this->traceArray($code),
            default => $this->traceStatement($code),
        };
    }

    /** @return array{} */
    private function traceStatement(Node $code): array
    {
        if ($code instanceof Stmt\Foreach_) {
            $this->assign($this->read($this->trace($code->expr), [Facts::ANY], $code), $code->valueVar);
            $this->traceAll($code->stmts);
        } elseif ($code instanceof Stmt\Return_) {
            $this->hand($this->trace($code->expr), $this->node("{$this->method->name}()"));
        } elseif ($code instanceof Node\MatchArm || $code instanceof Expr\Yield_) {
            $this->hand($this->trace($code instanceof Expr\Yield_ ? $code->value : $code->body), Facts::ESCAPED);
        } elseif ($code instanceof Expr\Cast\Object_ || $code instanceof Expr\ArrowFunction) {
            $this->hand($this->trace($code->expr), Facts::ESCAPED);
        } elseif (!$code instanceof Stmt\Unset_) {
            foreach ($code->getSubNodeNames() as $name) {
                $this->traceAll(is_array($code->$name) ? $code->$name : [$code->$name]);
            }
        }
        return [];
    }

    /** @param array<mixed> $parts */
    private function traceAll(array $parts): void
    {
        foreach ($parts as $part) {
            if ($part instanceof Node) {
                $this->trace($part);
            }
        }
    }

    /** @return list<string> */
    private function traceAccess(Expr\ArrayDimFetch $access): array
    {
        $this->trace($access->dim);
        $keys = $this->keys->of($access->dim, $this->method);
        $array = Receivers::nameOf($access->var);
        $isOldConfig = $keys === ['config'] && $array === 'config' && !$access->var instanceof Expr\Variable;
        if ($isOldConfig || ($keys === ['config.'] && preg_match('/setup|typoscript/i', $array) === 1)) {
            return [$this->node('@config')];
        }
        return $this->read($this->trace($access->var), $keys, $access);
    }

    /** @return list<string> */
    private function traceTernary(Expr\Ternary $ternary): array
    {
        $condition = $this->trace($ternary->cond);
        return [...($ternary->if === null ? $condition : $this->trace($ternary->if)), ...$this->trace($ternary->else)];
    }

    /** @return list<string> */
    private function traceArray(Expr\Array_ $array): array
    {
        $literal = $this->node('[' . $this->literals++ . ']');
        foreach ($array->items as $item) {
            $this->trace($item->key);
            $values = $this->trace($item->value);
            foreach ($this->keys->of($item->key, $this->method) as $key) {
                $this->hand($values, $item->unpack ? $literal : "$literal|$key");
            }
        }
        return [$literal];
    }

    /** @return list<string> */
    private function traceCall(Expr\CallLike $call): array
    {
        $name = Receivers::nameOf($call);
        $receiver = $this->trace(property_exists($call, 'var') ? $call->var : null);
        $arguments = [];
        foreach ($call->isFirstClassCallable() ? [] : $call->getArgs() as $position => $argument) {
            $arguments[$argument->name->name ?? $position] = $this->trace($argument->value);
        }
        if (isset(self::SOURCES[$name])) {
            return [$this->node(self::SOURCES[$name])];
        }
        if ($name === 'getChildByName' || in_array($name, self::KEY_FIRST, true)) {
            $this->readByCall($call, $name === 'getChildByName' ? $receiver : $arguments[1] ?? []);
            return [];
        }
        $all = array_merge(...array_values($arguments));
        if ($name === 'explodeConfigurationForOptionSplit') {
            $list = $this->node('[' . $this->literals++ . ']');
            $this->hand($arguments[0] ?? [], "$list|*");
            return [$list];
        }
        if (preg_match(self::PASSING, $name) === 1) {
            return $all;
        }
        return $this->handToCallee($call, $arguments);
    }

    /** @param list<string> $arrays */
    private function readByCall(Expr\CallLike $call, array $arrays): void
    {
        $keys = $this->keys->of($call->getRawArgs()[0]->value ?? null, $this->method);
        $this->read($arrays, $keys, $call);
        if (Receivers::nameOf($call) !== 'stdWrapValue') {
            return;
        }
        foreach ($keys as $key) {
            $dotted = $key === Facts::ANY || $key === Facts::NUMBER ? $key : "$key.";
            $this->hand($this->read($arrays, [$dotted], $call), Amendments::STD_WRAP);
        }
    }

    /**
     * @param array<int|string, list<string>> $arguments
     * @return list<string>
     */
    private function handToCallee(Expr\CallLike $call, array $arguments): array
    {
        $own = $this->class->ownCallee($call, $this->method);
        $name = $own->name ?? Receivers::nameOf($call);
        if ($own === null && preg_match(self::BLIND, $name) === 1) {
            return [];
        }
        $class = $own === null ? $this->receivers->of($call, $this->method) : $this->class->name;
        $isUnknown = $class === null || $name === '';
        $fallback = $call instanceof Expr\New_ && str_ends_with((string) $class, 'Event')
            ? Facts::SHARED
            : Facts::ESCAPED;
        foreach ($arguments as $position => $nodes) {
            $this->hand($nodes, $isUnknown ? $fallback : "$class::$name#$position");
        }
        if ($own !== null) {
            return [$this->node("$name()")];
        }

        // What another class makes of an array, it may give back.
        return Amendments::isCore((string) $class) || $isUnknown ? [] : array_merge(...array_values($arguments));
    }

    /**
     * @param list<string> $values
     * @return list<string>
     */
    private function assign(array $values, Expr $target): array
    {
        $this->hand($values, ...$this->written($target));
        return $values;
    }

    /** @return list<string> */
    private function written(Expr $target): array
    {
        if ($target instanceof Expr\Variable || Method::propertyName($target) !== null) {
            return $this->trace($target);
        }
        if (!$target instanceof Expr\ArrayDimFetch) {
            return [Facts::ESCAPED];
        }
        $nodes = [];
        $this->trace($target->dim);
        foreach ($this->written($target->var) as $array) {
            foreach ($this->keys->of($target->dim, $this->method) as $key) {
                $nodes[] = $array === Facts::ESCAPED ? $array : "$array|$key";
            }
        }
        return $nodes;
    }

    /**
     * @param list<string> $arrays
     * @param list<string> $keys
     * @return list<string>
     */
    private function read(array $arrays, array $keys, Node $at): array
    {
        $nodes = [];
        foreach ($arrays as $array) {
            foreach ($keys as $key) {
                $this->facts->read($array, $key, $this->method->file, $at->getStartLine());
                $nodes[] = "$array|$key";
            }
        }
        return $nodes;
    }

    /** @param list<string> $nodes */
    private function hand(array $nodes, string ...$targets): void
    {
        foreach ($nodes as $node) {
            $this->facts->hand($node, ...$targets);
        }
    }

    private function node(string $name): string
    {
        return "{$this->class->name}::$name";
    }
}
