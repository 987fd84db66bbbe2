<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Trace;

use DevMcp\Bridge\TypoScript\Ast;
use DevMcp\Bridge\TypoScript\Includes\IncludeTree;
use DevMcp\Context\Location;
use Psr\EventDispatcher\EventDispatcherInterface;
use Symfony\Component\DependencyInjection\Attribute\Exclude;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeConditionInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\IncludeInterface;
use TYPO3\CMS\Core\TypoScript\IncludeTree\IncludeNode\SysTemplateInclude;
use TYPO3\CMS\Core\TypoScript\Tokenizer\Line\LineInterface;

/**
 * Walks an include tree in core's order, and knows in which file and under which conditions each statement stands.
 *
 * @internal
 */
#[Exclude]
final class Tracer
{
    /** @var list<Branch> */
    private array $branches = [];

    /** @param array<string, bool> $verdicts */
    private function __construct(
        private readonly IncludeTree $tree,
        private readonly TracingAstBuilder $builder,
        private readonly array $verdicts,
    ) {}

    /**
     * @param array<string, bool> $verdicts by the condition as it is written
     * @param array<string, string> $constants
     */
    public static function trace(
        IncludeTree $tree,
        array $verdicts,
        array $constants,
        EventDispatcherInterface $events,
    ): Trace {
        $builder = new TracingAstBuilder($events, $constants);
        $tracer = new self($tree, $builder, $verdicts);
        $tracer->walk($tree->root(), $tree->locate($tree->root()), applies: true, wantsPaths: false);
        $cycle = $tree->cycle();

        return new Trace(
            ast: new Ast($builder->root),
            history: $builder->history,
            branches: $tracer->branches,
            slips: $builder->slips,
            cycle: $cycle === null ? null : Obstacle::importCycle($cycle),
            overLimit: $builder->overLimit,
        );
    }

    /** @return list<string> the paths that the statements name, under whatever condition */
    public static function namedPaths(IncludeTree $tree, EventDispatcherInterface $events): array
    {
        $tracer = new self($tree, new TracingAstBuilder($events, []), []);
        $paths = $tracer->walk($tree->root(), $tree->locate($tree->root()), applies: false, wantsPaths: true);

        return array_map(strval(...), array_keys($paths));
    }

    /**
     * @param Location $text the file or record that the include is, or is a part of
     * @param bool $applies false inside a condition that does not hold
     * @param bool $wantsPaths joining the paths takes long, so it is done only where they are needed
     * @return array<string, bool> the paths that this include names, complete only if they are wanted
     */
    private function walk(IncludeInterface $include, Location $text, bool $applies, bool $wantsPaths): array
    {
        if ($include instanceof IncludeConditionInterface) {
            return $this->walkBranch($include, $text, $applies);
        }
        if ($applies && $include instanceof SysTemplateInclude && $include->isClear()) {
            $this->builder->clear($text);
        }
        $paths = $this->walkChildren($include, $text, $applies, $wantsPaths);
        $lines = $include->getLineStream();
        if ($lines === null || $include->isSplit()) {
            return $paths;
        }
        $locate = fn(LineInterface $line, string $path): Location
            => $this->tree->locateLine($include, $text, $line, $path);

        return self::union($paths, $this->builder->build($lines, $locate, $applies));
    }

    /** @return array<string, bool> */
    private function walkBranch(
        IncludeInterface&IncludeConditionInterface $branch,
        Location $text,
        bool $applies,
    ): array {
        $expression = $branch->getConditionToken()->getValue();
        $holds = ($this->verdicts[$expression] ?? false) !== $branch->isConditionNegated();
        $paths = $this->walkChildren($branch, $text, $applies && $holds, wantsPaths: true);
        $line = $branch->getLineStream()?->reset()->peekNext();
        if ($line !== null) {
            $at = $this->tree->locateLine($branch, $text, $line, '');
            $this->branches[] = new Branch($expression, $branch->isConditionNegated(), $at, $paths);
        }

        return $paths;
    }

    /** @return array<string, bool> */
    private function walkChildren(IncludeInterface $include, Location $text, bool $applies, bool $wantsPaths): array
    {
        $paths = [];
        foreach ($include->getNextChild() as $child) {
            $childText = IncludeTree::isWholeText($child) ? $this->tree->locate($child) : $text;
            $named = $this->walk($child, $childText, $applies, $wantsPaths);
            if ($wantsPaths) {
                $paths = self::union($paths, $named);
            }
        }

        return $paths;
    }

    /**
     * A path that is true in either is true in the union.
     *
     * @param array<string, bool> $paths
     * @param array<string, bool> $more
     * @return array<string, bool>
     */
    private static function union(array $paths, array $more): array
    {
        return $paths === [] ? $more : array_filter($more) + $paths + $more;
    }
}
