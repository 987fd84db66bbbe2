<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript;

use DevMcp\Answer\Miss;
use DevMcp\Answer\Nearest;
use DevMcp\Bridge\TypoScript\Trace\Branch;
use DevMcp\Context\Packed;
use DevMcp\Reader\TypoScript\Trace\Tracer;
use DevMcp\Reader\TypoScript\Trace\Write;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;

/**
 * The constants, the setup or the TSconfig of one page.
 *
 * @internal
 * @phpstan-import-type Branch from Tracer as BranchRow
 */
final class Compiled
{
    /** @var array<string, Verdict> by the condition as it is written */
    public array $verdicts = [];

    /** Equal for two results that are the same. */
    public string $key = '';

    /** @var list<array{string, string, string}>|Packed */
    public array|Packed $slips = [];

    /** Where the constants in the values come from. */
    public ?self $constants = null;

    /** @var list<string> the paths under which these values were written, if not at the top */
    public array $writtenUnder = [''];

    /**
     * @param list<BranchRow> $branches
     * @param array<string, list<Write>>|Packed $removed the history of each path that is no longer there
     * @param string $flat serialized: the values by path, kept for constants only
     */
    public function __construct(public Node $root, public array $branches = [], private array|Packed $removed = [], private string $flat = 'a:0:{}') {}

    /**
     * @return array<string, string>
     */
    public function flat(): array
    {
        return unserialize($this->flat);
    }

    /** @return list<Branch> */
    public function branches(): array
    {
        return array_map(
            static fn(array $b): Branch => new Branch($b['expression'], $b['isElse'], Write::locate($b['at']), $b['paths']),
            $this->branches,
        );
    }

    /** Whether the path exists, or a condition that does not hold here names it or something below it. */
    public function mayDefine(string $path): bool
    {
        if ($this->root->at($path) !== null) {
            return true;
        }
        foreach ($this->branches() as $branch) {
            foreach (array_keys($branch->paths) as $named) {
                if (str_starts_with("$named.", "$path.")) {
                    return true;
                }
            }
        }

        return false;
    }

    /** Advice for a path that does not exist. */
    public function suggestPath(string $path): string
    {
        $parent = (string) preg_replace('/\.?[^.]*$/', '', $path);
        $siblings = [];
        foreach (array_keys($this->root->at($parent)?->children() ?? []) as $key) {
            $siblings[] = Node::join($parent, $key);
        }

        return Nearest::suggest($path, $siblings, 'Define it, or add the set that does to the dependencies.');
    }

    public function hashOfFlat(): string
    {
        return hash('xxh128', $this->flat);
    }

    /**
     * Takes over what a listener has made of the tree.
     */
    public function changeTo(RootNode $ast, string $event): void
    {
        $this->root = Node::ofAst($ast, function (string $path, ?string $value) use ($event): array {
            $before = $this->root->at($path);
            return [...$before->history ?? [], ...$before?->value === $value ? [] : [new Write($value, "a listener of $event")]];
        });
        $this->flat = serialize($ast->flatten());
    }

    /**
     * The node at a path as rendering would see it: with what it and the nodes above it inherit through `=<`.
     *
     * @return array{Node, string} and the path as TYPO3 spells it
     * @throws Miss
     */
    public function find(string $path): array
    {
        [$node, $walked] = [$this->root, ''];
        foreach (Node::split($path) as $name) {
            if (!isset($node->children()[$name])) {
                $this->missIfRemoved($path);
            }
            $name = Miss::unlessKey($name, $node->children(), $walked === '' ? 'top-level key' : "key in $walked");
            [$node, $walked] = [$this->follow($node->children()[$name]), Node::join($walked, $name)];
        }
        return [$node, $walked];
    }

    /**
     * The object type at the end of a chain of references.
     */
    public function typeOf(Node $node): ?string
    {
        for ($hops = 0; $hops < 20 && ($target = $this->target($node)) !== null; $hops++) {
            $node = $target;
        }
        return $node->value;
    }

    private function follow(Node $node, int $hops = 0): Node
    {
        $target = $hops < 20 ? $this->target($node) : null;
        if ($target === null) {
            return $node;
        }
        $inherited = $this->follow($target, $hops + 1)->inherited('=' . $node->value, ltrim((string) $node->value, '< '));
        $inherited->history = [];
        return $inherited->overlaidBy($node);
    }

    private function target(Node $node): ?Node
    {
        return preg_match('/^<\s*([\w\\\\-][\w.\\\\-]*)$/D', (string) $node->value, $match) === 1 ? $this->root->at($match[1]) : null;
    }

    private function missIfRemoved(string $path): void
    {
        $history = ($this->removed instanceof Packed ? $this->removed->unpack() : $this->removed)[trim($path, '.')] ?? [];
        $removal = array_pop($history);
        if ($removal !== null) {
            $set = array_pop($history);
            throw new Miss("$path is gone: " . implode(', ', $removal->via) . " at $removal->at." . ($set === null ? '' : " It had been set at $set->at."));
        }
    }
}
