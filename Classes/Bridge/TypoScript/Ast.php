<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript;

use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\AST\Node\ChildNode;
use TYPO3\CMS\Core\TypoScript\AST\Node\NodeInterface;
use TYPO3\CMS\Core\TypoScript\AST\Node\ReferenceChildNode;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;

/**
 * Core's tree of compiled TypoScript.
 *
 * @internal
 */
#[Exclude]
final readonly class Ast
{
    public function __construct(public RootNode $root) {}

    public static function of(Tree $tree): self
    {
        $root = new RootNode();
        self::addChildren($root, $tree);

        return new self($root);
    }

    /** A reference has the value `< path`, as in the arrays that content objects get. */
    public static function valueOf(NodeInterface $node): ?string
    {
        return match (true) {
            $node instanceof RootNode => null,
            $node instanceof ReferenceChildNode => '< ' . $node->getReferenceSourceStream(),
            default => $node->getValue(),
        };
    }

    /**
     * Makes another kind of tree of it, from the leaves up.
     *
     * @template T
     * @param \Closure(string, ?string, array<int|string, T>): T $make gets a node's path, value and children
     * @return T
     */
    public function convert(\Closure $make): mixed
    {
        return self::convertNode($this->root, '', $make);
    }

    /** @return array<string, string> the values by path */
    public function flat(): array
    {
        return $this->root->flatten();
    }

    /**
     * @template T
     * @param \Closure(string, ?string, array<int|string, T>): T $make
     * @return T
     */
    private static function convertNode(NodeInterface $node, string $path, \Closure $make): mixed
    {
        $children = [];
        foreach ($node->getNextChild() as $child) {
            $key = (string) $child->getName();
            $children[$key] = self::convertNode($child, Paths::join($path, $key), $make);
        }

        return $make($path, self::valueOf($node), $children);
    }

    private static function addChildren(NodeInterface $parent, Tree $tree): void
    {
        foreach ($tree->children() as $key => $child) {
            $node = new ChildNode((string) $key);
            $node->setValue($child->ownValue());
            self::addChildren($node, $child);
            $parent->addChild($node);
        }
    }
}
