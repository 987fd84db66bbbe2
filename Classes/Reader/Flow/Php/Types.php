<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Reader\Code\ClassLocator;
use DevMcp\Reader\Flow\Shape\Instance;
use DevMcp\Reader\Flow\Shape\ListOf;
use DevMcp\Reader\Flow\Shape\Nothing;
use DevMcp\Reader\Flow\Shape\Scalar;
use DevMcp\Reader\Flow\Shape\Shape;
use DevMcp\Reader\Flow\Shape\Shapes;
use DevMcp\Reader\Flow\Shape\Unknown;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;
use TYPO3\CMS\Extbase\Persistence\ObjectStorage;
use TYPO3\CMS\Extbase\Persistence\QueryResultInterface;

/**
 * The shapes that declared types and doc comments promise.
 *
 * @internal
 */
final readonly class Types
{
    /** A type in a comment. It has spaces only between angle brackets. */
    private const WRITTEN = '((?:[^\s<]|(<(?:[^<>]|(?2))*>))+)';

    public function __construct(private Classes $classes) {}

    public function ofResult(Method $method): Shape
    {
        $written = self::written('/@return\s+' . self::WRITTEN . '/', $method->node);
        $shape = $this->of($method->node->returnType, $written, $method->owner);
        $returned = $method->node->stmts[0] ?? null;
        $property = $returned instanceof Stmt\Return_ ? self::ownProperty($returned->expr) : null;
        if ($property === null || !self::isVague($shape)) {
            return $shape;
        }
        $ofProperty = $this->ofProperty($method->owner->name, $property);

        return self::isVague($ofProperty) ? $shape : $ofProperty;
    }

    public function ofParameter(Method $method, Node\Param $parameter): Shape
    {
        $pattern = '/@param\s+' . self::WRITTEN . '\s+\$' . self::nameOf($parameter) . '\b/';
        $shape = $this->of($parameter->type, self::written($pattern, $method->node), $method->owner);

        return $parameter->variadic ? new Unknown() : $shape;
    }

    public function ofProperty(string $class, string $name): Shape
    {
        foreach (array_filter($this->classes->lineage($class)) as $code) {
            $property = $code->node->getProperty($name);
            if ($property !== null) {
                return $this->of($property->type, self::written('/@var\s+' . self::WRITTEN . '/', $property), $code);
            }
            $constructor = $code->node->getMethod('__construct');
            foreach ($constructor->params ?? [] as $parameter) {
                if ($constructor !== null && $parameter->flags !== 0 && self::nameOf($parameter) === $name) {
                    return $this->ofParameter(new Method($code, $constructor), $parameter);
                }
            }
        }

        return new Unknown();
    }

    public static function nameOf(Node\Param $parameter): string
    {
        $variable = $parameter->var;

        return $variable instanceof Expr\Variable && is_string($variable->name) ? $variable->name : '';
    }

    /** The name in `$this->name`. */
    public static function ownProperty(?Node $node): ?string
    {
        $isOwn = $node instanceof Expr\PropertyFetch
            && $node->var instanceof Expr\Variable
            && $node->var->name === 'this';

        return $isOwn && $node->name instanceof Node\Identifier ? $node->name->name : null;
    }

    /** @param string $written a PHP type, or a type in a comment, with its classes named as in $in */
    public function parse(string $written, ClassCode $in): Shape
    {
        preg_match_all('/(?:[^|<]|(<(?:[^<>]|(?1))*>))+/', ltrim($written, '?'), $alternatives);
        $shapes = array_map(fn(string $one): Shape => $this->parseOne(trim($one), $in), $alternatives[0]);
        $shape = Shapes::join(...$shapes);

        return $shape instanceof Nothing ? new Unknown() : $shape;
    }

    private function of(?Node $type, ?string $written, ClassCode $in): Shape
    {
        $declared = $this->parse(self::spell($type), $in);
        if ($written === null || !self::isVague($declared)) {
            return $declared;
        }
        $documented = $this->parse($written, $in);
        if ($declared instanceof ListOf && $documented instanceof ListOf) {
            return new ListOf($documented->element, $declared->mayHaveNames && $documented->mayHaveNames);
        }

        // Nothing enforces a comment, and one that promises a plain value is wrong too often.
        return $documented instanceof Scalar ? $declared : $documented;
    }

    private function parseOne(string $written, ClassCode $in): Shape
    {
        if (str_ends_with($written, '[]')) {
            return new ListOf($this->parse(substr($written, 0, -2), $in), mayHaveNames: true);
        }
        if (preg_match('/^([\w\\\\]+)(?:<(?:[\w|\- ]+,)?(.*)>)?$/s', $written, $parts) !== 1) {
            return new Unknown();
        }
        $element = isset($parts[2]) ? $this->parse(trim($parts[2]), $in) : new Nothing();

        return match (strtolower($parts[1])) {
            'null', 'false', 'void' => new Nothing(),
            'string', 'int', 'float', 'bool' => new Scalar(),
            'array', 'iterable' => new ListOf($element, mayHaveNames: true),
            'list' => new ListOf($element),
            default => $this->ofClass($in->resolve($parts[1]), $element),
        };
    }

    private function ofClass(string $class, Shape $element): Shape
    {
        return match (true) {
            $class === ObjectStorage::class, $class === QueryResultInterface::class => new ListOf($element),
            // A lazy relation is declared as this or the model, and behaves like the model.
            str_ends_with($class, '\LazyLoadingProxy') => new Nothing(),
            ClassLocator::file($class) !== null => new Instance($class),
            default => new Unknown(),
        };
    }

    private static function isVague(Shape $shape): bool
    {
        return $shape instanceof Unknown || ($shape instanceof ListOf && $shape->element instanceof Nothing);
    }

    private static function spell(?Node $type): string
    {
        return match (true) {
            $type instanceof Node\NullableType => self::spell($type->type),
            $type instanceof Node\UnionType => implode('|', array_map(self::spell(...), $type->types)),
            $type instanceof Node\Name => "\\$type",
            $type instanceof Node\Identifier => $type->name,
            default => 'mixed',
        };
    }

    private static function written(string $pattern, Node $node): ?string
    {
        return preg_match($pattern, (string) $node->getDocComment()?->getText(), $match) === 1 ? $match[1] : null;
    }
}
