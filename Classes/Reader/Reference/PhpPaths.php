<?php

declare(strict_types=1);

namespace DevMcp\Reader\Reference;

use DevMcp\Reader\Source\Source;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Stmt;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Follows a path through one PHP file, to tell what the code does with it.
 *
 * @internal
 */
#[Exclude]
final class PhpPaths
{
    private const HANDS_ON = '/^(getFileAbsFileName|resolvePackagePath|dirname|sprintf|[lr]?trim)$/i';
    private const DOES_WITHOUT = '/^(is_(file|dir|link|readable|writable)|(file_?)?exists|realpath|glob'
        . '|file_put_contents|writeFile\w*|dumpFile|mkdir\w*|touch|unlink|rmdir'
        . '|str_(starts_with|ends_with|contains|i?replace)|str(i?pos|len|n?cmp)|in_array)$/i';
    private const LOADS = '/^(file_get_contents|readfile|parseFile|load|setTemplatePathAndFilename'
        . '|add(Css|Js)\w*(File|Library)|addJavaScript|addStyleSheet)$/i';

    /** @var array<int, Node> by the object id of the child */
    private array $parents = [];

    /** @var array<string, list<Node>> the variables, properties and constants, by their name */
    private array $holders = [];

    /** @var array<string, true> the names that one question has followed */
    private array $followed = [];

    public function __construct(private readonly Source $source)
    {
        foreach ($source->nodes(Node::class) as $node) {
            $this->adoptChildrenOf($node);
            $name = $this->nameOf($node);
            if ($name !== null) {
                $this->holders[$name][] = $node;
            }
        }
    }

    public function needOf(string $path, int $line): Need
    {
        $this->followed = [];
        $strings = [
            ...$this->source->nodes(Node\Scalar\String_::class),
            ...$this->source->nodes(Node\InterpolatedStringPart::class),
        ];
        foreach ($strings as $string) {
            $isOnLine = $string->getStartLine() <= $line && $line <= $string->getEndLine();
            if ($isOnLine && str_contains($string->value, $path)) {
                return $this->follow($string);
            }
        }

        return Need::Unknown;
    }

    private function adoptChildrenOf(Node $node): void
    {
        foreach (get_object_vars($node) as $part) {
            $children = is_array($part) ? $part : [$part];
            foreach (array_filter($children, is_object(...)) as $child) {
                $this->parents[spl_object_id($child)] = $node;
            }
        }
    }

    private function parentOf(Node $node): ?Node
    {
        return $this->parents[spl_object_id($node)] ?? null;
    }

    private function follow(Node $value): Need
    {
        $parent = $this->parentOf($value);

        return match (true) {
            $parent === null => Need::Unknown,
            self::handsOn($parent) => $this->follow($parent),
            $parent instanceof Node\Arg => $this->followArgument($parent),
            $parent instanceof Node\ArrayItem => $this->asConfiguration($parent),
            $parent instanceof Expr\Assign && $parent->expr === $value => $this->followHolder($parent->var),
            $parent instanceof Node\Const_, $parent instanceof Node\PropertyItem => $this->followHolder($parent),
            $parent instanceof Expr\Include_ => Need::Certain,
            $parent instanceof Expr\BinaryOp\Identical, $parent instanceof Expr\BinaryOp\NotIdentical => Need::None,
            default => Need::Unknown,
        };
    }

    private static function handsOn(Node $node): bool
    {
        return $node instanceof Expr\BinaryOp\Concat
            || $node instanceof Expr\BinaryOp\Coalesce
            || $node instanceof Expr\Ternary
            || $node instanceof Expr\Cast
            || $node instanceof Expr\Array_
            || $node instanceof Node\Scalar\InterpolatedString
            || ($node instanceof Node\ArrayItem && $node->key === null);
    }

    private function followArgument(Node\Arg $argument): Need
    {
        $call = $this->parentOf($argument);
        if (!$call instanceof Expr\FuncCall && !$call instanceof Expr\StaticCall && !$call instanceof Expr\MethodCall) {
            return Need::Unknown;
        }
        $name = $call->name instanceof Expr ? '' : $call->name->toString();

        return match (true) {
            preg_match(self::HANDS_ON, $name) === 1 => $this->follow($call),
            preg_match(self::DOES_WITHOUT, $name) === 1 => Need::None,
            preg_match(self::LOADS, $name) === 1 => Need::Certain,
            $call instanceof Expr\FuncCall => Need::Unknown,
            default => $this->asConfiguration($call),
        };
    }

    private function followHolder(Node $holder): Need
    {
        if ($holder instanceof Expr\ArrayDimFetch) {
            return $this->asConfiguration($holder);
        }
        $name = $this->nameOf($holder);
        if ($name === null || isset($this->followed[$name])) {
            return Need::Unknown;
        }
        $this->followed[$name] = true;
        $needs = array_map($this->follow(...), $this->holders[$name]);
        if (in_array(Need::None, $needs, true)) {
            return Need::None;
        }

        return in_array(Need::Certain, $needs, true) ? Need::Certain : Need::Unknown;
    }

    /** What a file sets or registers outside of classes and functions is handed to TYPO3. */
    private function asConfiguration(Node $node): Need
    {
        return $this->declarationAround($node) === null ? Need::Certain : Need::Unknown;
    }

    private function declarationAround(Node $node): ?Node
    {
        do {
            $node = $this->parentOf($node);
            $isFunction = $node instanceof Stmt\ClassMethod || $node instanceof Stmt\Function_;
        } while ($node !== null && !$isFunction && !$node instanceof Stmt\ClassLike);

        return $node;
    }

    /** That of a variable includes its function. */
    private function nameOf(Node $node): ?string
    {
        if ($node instanceof Expr\Variable && is_string($node->name)) {
            return "\$$node->name {$this->declarationAround($node)?->getStartLine()}";
        }
        if ($node instanceof Expr\ConstFetch) {
            return $node->name->getLast();
        }
        $isMember = $node instanceof Expr\PropertyFetch || $node instanceof Expr\ClassConstFetch
            || $node instanceof Node\PropertyItem || $node instanceof Node\Const_;

        return $isMember && $node->name instanceof Node\Identifier ? $node->name->name : null;
    }
}
