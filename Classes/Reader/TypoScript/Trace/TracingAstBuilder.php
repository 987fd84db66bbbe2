<?php

declare(strict_types=1);

namespace DevMcp\Reader\TypoScript\Trace;

use Psr\EventDispatcher\EventDispatcherInterface;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\AST\AbstractAstBuilder;
use TYPO3\CMS\Core\TypoScript\AST\CurrentObjectPath\CurrentObjectPath;
use TYPO3\CMS\Core\TypoScript\AST\Node\NodeInterface;
use TYPO3\CMS\Core\TypoScript\AST\Node\ReferenceChildNode;
use TYPO3\CMS\Core\TypoScript\AST\Node\RootNode;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\ConstantAwareTokenStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\IdentifierTokenStream;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Token\TokenStreamInterface;

/**
 * Builds the tree with core's own operations, and keeps a history for each path on the way.
 *
 * @internal
 */
#[Exclude]
final class TracingAstBuilder extends AbstractAstBuilder
{
    public RootNode $ast;

    /** @var list<array{'constant'|'copy'|'ignored'|'modifier', string, string}> what core passes over in silence, with its place and subject */
    public array $slips = [];

    /** @var array<string, list<Write>> by path, oldest first */
    public array $history = [];

    /**
     * @param array<string, string> $constants
     */
    public function __construct(EventDispatcherInterface $events, array $constants)
    {
        $this->eventDispatcher = $events;
        $this->flatConstants = $constants;
        $this->ast = new RootNode();
    }

    public function clear(string $at): void
    {
        $this->noteRemoval($this->ast, '', new Write(null, $at, ['cleared']));
        $this->ast = new RootNode();
    }

    /**
     * @param \Closure(Line\LineInterface, string): string $placeOf
     * @param bool $apply false inside a condition that does not hold
     * @return array<string, bool> the paths that the statements name, true where that affects all below
     */
    public function build(Line\LineStream $lines, \Closure $placeOf, bool $apply): array
    {
        $blocks = [[new CurrentObjectPath($this->ast), '']];
        $named = [];
        foreach ($lines->getNextLine() as $line) {
            [$block, $prefix] = $blocks[array_key_last($blocks)];
            if ($line instanceof Line\BlockCloseLine && count($blocks) > 1) {
                array_pop($blocks);
            } elseif ($line instanceof Line\IdentifierBlockOpenLine) {
                $inner = $apply ? new CurrentObjectPath($this->getOrAddNodeFromIdentifierStream($block, $line->getIdentifierTokenStream())) : $block;
                $blocks[] = [$inner, $prefix . self::path($line->getIdentifierTokenStream()) . '.'];
            } elseif (method_exists($line, 'getIdentifierTokenStream')) {
                $path = $prefix . self::path($line->getIdentifierTokenStream());
                $named[$path] = ($named[$path] ?? false) || !($line instanceof Line\IdentifierAssignmentLine || $line instanceof Line\IdentifierFunctionLine);
                $this->noteUnknownNames($line, static fn(): string => $placeOf($line, $path));
                if ($apply) {
                    $this->apply($line, $block, $prefix, $path, $placeOf($line, $path));
                }
            }
        }
        return $named;
    }

    public static function valueOf(NodeInterface $node): ?string
    {
        return $node instanceof ReferenceChildNode ? '< ' . $node->getReferenceSourceStream() : $node->getValue();
    }

    private function apply(Line\LineInterface $line, CurrentObjectPath $block, string $prefix, string $path, string $at): void
    {
        if ($line instanceof Line\IdentifierAssignmentLine) {
            $node = $this->getOrAddNodeFromIdentifierStream($block, $line->getIdentifierTokenStream());
            $tokens = clone $line->getValueTokenStream();
            $constants = self::constantsIn($tokens);
            if ($tokens instanceof ConstantAwareTokenStream) {
                $tokens->setFlatConstants($this->flatConstants);
            }
            $node->setValue((string) $tokens);
            $this->noteValue($node, $path, new Write($node->getValue(), $at, constants: $constants));
        } elseif ($line instanceof Line\IdentifierFunctionLine) {
            $node = $this->getOrAddNodeFromIdentifierStream($block, $line->getIdentifierTokenStream());
            $constants = self::constantsIn($line->getFunctionValueTokenStream());
            $node->setValue($this->evaluateValueModifier($line->getFunctionNameToken(), $line->getFunctionValueTokenStream(), $node->getValue()));
            $this->noteValue($node, $path, new Write($node->getValue(), $at, [':= ' . $line->getFunctionNameToken()->getValue()], constants: $constants));
        } elseif ($line instanceof Line\IdentifierReferenceLine) {
            $this->history[$path][] = new Write(self::valueOf($this->handleIdentifierReferenceLine($line, $block)), $at);
        } elseif ($line instanceof Line\IdentifierUnsetLine) {
            $this->noteRemoval(self::find($block->getFirst(), $line->getIdentifierTokenStream()), $path, new Write(null, $at, ['unset']));
            $this->handleIdentifierUnsetLine($line, $block);
        } elseif ($line instanceof Line\IdentifierCopyLine) {
            $this->copy($line, $block, $prefix, $path, $at);
        }
    }

    private function copy(Line\IdentifierCopyLine $line, CurrentObjectPath $block, string $prefix, string $path, string $at): void
    {
        $tokens = $line->getValueTokenStream();
        $sourcePath = ($tokens->isRelative() ? $prefix : '') . self::path($tokens);
        $source = self::find($tokens->isRelative() ? $block->getLast() : $this->ast, $tokens);
        if ($source === null) {
            $this->slips[] = ['copy', $at, $sourcePath];

            return;
        }
        $copied = [];
        foreach (self::values($source, '') as $below => $value) {
            $writes = $this->history[$sourcePath . $below] ?? [];
            $write = end($writes) ?: new Write($value, $at);
            $copied[$path . $below] = new Write($value, $write->at, [...$write->via, "< $sourcePath at $at"], [...$write->from, $sourcePath . $below], $write->constants);
        }
        $target = self::find($block->getFirst(), $line->getIdentifierTokenStream());
        $before = $target === null ? [] : iterator_to_array(self::values($target, $path));
        $target = $this->handleIdentifierCopyLine($line, $this->ast, $block);
        $after = $target === null || $before === [] ? [] : iterator_to_array(self::values($target, $path));
        foreach (array_keys(array_diff_key($before, $after)) as $lost) {
            $this->history[(string) $lost][] = new Write(null, $at, ["replaced by a copy of $sourcePath"]);
        }
        foreach ($copied as $to => $write) {
            $this->history[(string) $to][] = $write;
        }
    }

    /** @param \Closure(): string $at */
    private function noteUnknownNames(Line\LineInterface $line, \Closure $at): void
    {
        if ($line instanceof Line\IdentifierFunctionLine) {
            $this->slips[] = ['modifier', $at(), $line->getFunctionNameToken()->getValue()];
        } elseif ($line instanceof Line\IdentifierAssignmentLine && $line->getValueTokenStream() instanceof ConstantAwareTokenStream) {
            preg_match_all('/\{\$([\w.-]+(?: *\?\? *\$[\w.-]+)*)\}/', implode('', $line->getValueTokenStream()->getAll()), $uses);
            foreach ($uses[1] as $use) {
                $names = preg_split('/ +\?\? +\$/', $use) ?: [];
                array_push($this->slips, ...array_intersect_key(array_flip($names), $this->flatConstants) === [] ? [['constant', $at(), $names[0]]] : []);
            }
        }
    }

    private function noteValue(NodeInterface $node, string $path, Write $write): void
    {
        if ($node instanceof ReferenceChildNode && ($this->history[$path] ?? []) !== []) {
            $this->slips[] = ['ignored', $write->at, $path];
            $reference = array_pop($this->history[$path]);
            $write = new Write($reference->value, $reference->at, [...$reference->via, "$write->at has no effect: a reference stays until it is unset"], $reference->from);
        }
        $this->history[$path][] = $write;
    }

    private function noteRemoval(?NodeInterface $node, string $path, Write $removal): void
    {
        foreach ($node === null ? [] : [$path => null] + iterator_to_array(self::values($node, $path)) as $each => $value) {
            $this->history[ltrim((string) $each, '.')][] = $removal;
        }
    }

    /**
     * @return \Generator<string, string> by path
     */
    private static function values(NodeInterface $node, string $path): \Generator
    {
        $value = $node instanceof RootNode ? null : self::valueOf($node);
        if ($value !== null) {
            yield $path => $value;
        }
        foreach ($node->getNextChild() as $child) {
            yield from self::values($child, $path . '.' . addcslashes((string) $child->getName(), '.'));
        }
    }

    private static function find(NodeInterface $node, IdentifierTokenStream $path): ?NodeInterface
    {
        foreach ($path->getAll() as $token) {
            $node = $node?->getChildByName($token->getValue());
        }
        return $node;
    }

    private static function path(IdentifierTokenStream $tokens): string
    {
        $names = [];
        foreach ($tokens->getAll() as $token) {
            $names[] = addcslashes($token->getValue(), '.');
        }
        return implode('.', $names);
    }

    /**
     * @return list<string>
     */
    private static function constantsIn(TokenStreamInterface $tokens): array
    {
        if (!$tokens instanceof ConstantAwareTokenStream) {
            return [];
        }
        preg_match_all('/(?:\{|\?\? )\$([^\s{}]+)/', implode('', $tokens->getAll()), $names);
        return array_values(array_unique($names[1]));
    }
}
