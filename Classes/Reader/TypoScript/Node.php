<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Context\Packed;
use DevMcp\Reader\TypoScript\Trace\TracingAstBuilder;
use DevMcp\Reader\TypoScript\Trace\Write;
use TYPO3\CMS\Core\TypoScript\AST\Node\ChildNode;
use TYPO3\CMS\Core\TypoScript\AST\Node\NodeInterface;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;

/**
 * A node of compiled TypoScript with its history. Large branches stay packed until they are asked for, since
 * unpacking ten thousand values would take longer than the rest of a call.
 *
 * @internal
 */
final class Node
{
    private const PACKED_FROM = 10;

    /** How many values there are below it. */
    public int $size = 0;

    /** Set if it is here only through a reference, which TYPO3 follows when it renders. */
    public ?string $inheritedVia = null;

    /** @var list<string> the paths that it is inherited from */
    public array $inheritedFrom = [];

    /** @var array<int|string, self>|Packed */
    private array|Packed $children;

    /**
     * @param list<Write> $history oldest first
     * @param array<int|string, self> $children
     */
    public function __construct(public ?string $value = null, public array $history = [], array $children = [])
    {
        foreach ($children as $child) {
            $this->size += $child->size + (int) ($child->value !== null);
        }
        $this->children = $children;
    }

    /**
     * @param \Closure(string, ?string): list<Write> $historyOf by path and value
     * @param (\Closure(array<mixed>): ?Packed)|null $pack
     */
    public static function ofAst(NodeInterface $ast, \Closure $historyOf, ?\Closure $pack = null, string $path = ''): self
    {
        $children = [];
        foreach ($ast->getNextChild() as $child) {
            $children[$child->getName()] = self::ofAst($child, $historyOf, $pack, self::join($path, (string) $child->getName()));
        }
        $value = $ast instanceof RootNode ? null : TracingAstBuilder::valueOf($ast);
        $node = new self($value, $historyOf($path, $value), $children);
        $node->children = $pack !== null && $node->size >= self::PACKED_FROM ? $pack($children) ?? $children : $children;
        return $node;
    }

    public static function join(string $path, int|string $name): string
    {
        return ($path === '' ? '' : "$path.") . addcslashes((string) $name, '.');
    }

    /**
     * @return list<string>
     */
    public static function split(string $path): array
    {
        $names = preg_split('/(?<!\\\\)\./', $path, flags: PREG_SPLIT_NO_EMPTY) ?: [];
        return array_map(static fn(string $name): string => str_replace('\.', '.', $name), $names);
    }

    /**
     * @return array<int|string, self>
     */
    public function children(): array
    {
        return $this->children instanceof Packed ? $this->children = $this->children->unpack() : $this->children;
    }

    /**
     * The node at a path, without following references.
     */
    public function at(string $path): ?self
    {
        return array_reduce(self::split($path), static fn(?self $node, string $name): ?self => $node?->children()[$name] ?? null, $this);
    }

    public function lastWrite(): ?Write
    {
        return $this->history[count($this->history) - 1] ?? null;
    }

    /**
     * @return \Generator<string, self> the nodes below that have a value, by path
     */
    public function values(string $path = ''): \Generator
    {
        foreach ($this->children() as $name => $child) {
            $below = self::join($path, $name);
            if ($child->value !== null) {
                yield $below => $child;
            }
            yield from $child->size > 0 ? $child->values($below) : [];
        }
    }

    /**
     * This node with another's value and children laid over it.
     */
    public function overlaidBy(self $top): self
    {
        $children = $this->children();
        foreach ($top->children() as $name => $child) {
            $children[$name] = isset($children[$name]) ? $children[$name]->overlaidBy($child) : $child;
        }
        $merged = new self($top->value ?? $this->value, $top->value === null ? $this->history : [...$this->history, ...$top->history], $children);
        $merged->inheritedVia = $top->value === null ? $this->inheritedVia : $top->inheritedVia;
        $merged->inheritedFrom = [...$this->inheritedFrom, ...$top->inheritedFrom];
        return $merged;
    }

    public function inherited(string $via, string $from): self
    {
        $children = [];
        foreach ($this->children() as $name => $child) {
            $children[$name] = $child->inherited($via, self::join($from, $name));
        }
        $node = new self($this->value, $this->history, $children);
        [$node->inheritedVia, $node->inheritedFrom] = [$via, [...$this->inheritedFrom, $from]];
        return $node;
    }

    /**
     * @template T of NodeInterface
     * @param T $ast
     * @return T
     */
    public function toAst(NodeInterface $ast): NodeInterface
    {
        foreach ($this->children() as $name => $child) {
            $node = $child->toAst(new ChildNode((string) $name));
            $node->setValue($child->value);
            $ast->addChild($node);
        }
        return $ast;
    }
}
