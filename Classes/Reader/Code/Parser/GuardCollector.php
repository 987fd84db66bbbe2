<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use DevMcp\Reader\Source\Node\Guard;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Expr\BinaryOp;
use PhpParser\Node\Stmt;
use PhpParser\NodeVisitorAbstract;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Finds the code that runs only for one answer to a question about what is installed.
 *
 * @internal
 */
#[Exclude]
final class GuardCollector extends NodeVisitorAbstract
{
    /** @var list<Guard> */
    public array $found = [];

    /** @var list<Questions> those of the functions around the present one */
    private array $outer = [];

    /** @var array<int, true> the object ids of the statements that leave their block for one answer */
    private array $exits = [];

    public function __construct(private Questions $questions = new Questions()) {}

    public function enterNode(Node $node): null
    {
        if ($node instanceof Node\FunctionLike) {
            $this->outer[] = $this->questions;
            $this->questions = $node instanceof Expr ? clone $this->questions : $this->questions->withoutVariables();
        }

        return null;
    }

    /** Names are resolved on the way down, so everything is judged on the way up. */
    public function leaveNode(Node $node): null
    {
        match (true) {
            $node instanceof Expr\Assign => $this->questions->noteAssignment($node),
            $node instanceof Stmt\If_ => $this->readIf($node),
            $node instanceof Stmt\Switch_ => $this->readSwitch($node),
            $node instanceof Stmt\Expression => $this->readStatement($node),
            $node instanceof Expr\Match_ => $this->readMatch($node),
            $node instanceof Expr\Ternary => $this->guardIf($node->cond, [$node->if ?? $node->else, $node->else]),
            $node instanceof BinaryOp && self::isShortCircuit($node) => $this->guardIf($node->left, [$node->right]),
            default => null,
        };
        if ($this->exits !== [] && property_exists($node, 'stmts')) {
            $this->readBlock($node->stmts ?? []);
        }
        if ($node instanceof Node\FunctionLike) {
            $this->questions = array_pop($this->outer) ?? $this->questions;
        }

        return null;
    }

    public function afterTraverse(array $nodes): null
    {
        $this->readBlock($nodes);

        return null;
    }

    private function readIf(Stmt\If_ $if): void
    {
        $isAsked = false;
        foreach (array_filter([$if, ...$if->elseifs, $if->else]) as $branch) {
            if ($isAsked) {
                $this->guard([$branch instanceof Stmt\ElseIf_ ? $branch->cond : null]);
            } elseif (!$branch instanceof Stmt\Else_) {
                $isAsked = $this->questions->areAskedIn($branch->cond);
            }
            if (!$isAsked) {
                continue;
            }
            $this->guard($branch->stmts);
            if (self::leavesBlock($branch->stmts)) {
                $this->exits[spl_object_id($if)] = true;
            }
        }
    }

    private function readSwitch(Stmt\Switch_ $switch): void
    {
        $isAsked = $this->questions->areAskedIn($switch->cond);
        foreach ($switch->cases as $case) {
            $isAsked = $isAsked || $this->questions->areAskedIn($case->cond);
            if ($isAsked) {
                $this->guard($case->stmts);
            }
        }
    }

    private function readMatch(Expr\Match_ $match): void
    {
        $isAsked = $this->questions->areAskedIn($match->cond);
        foreach ($match->arms as $arm) {
            foreach ($arm->conds ?? [] as $condition) {
                $isAsked = $isAsked || $this->questions->areAskedIn($condition);
            }
            if ($isAsked) {
                $this->guard([$arm->body]);
            }
        }
    }

    /** `class_exists(A::class) or die();` is an early return too. */
    private function readStatement(Stmt\Expression $statement): void
    {
        $expression = $statement->expr;
        if (!$expression instanceof BinaryOp || !self::isShortCircuit($expression)) {
            return;
        }
        if (self::neverReturns($expression->right) && $this->questions->areAskedIn($expression->left)) {
            $this->exits[spl_object_id($statement)] = true;
        }
    }

    /** @param array<Node> $statements */
    private function readBlock(array $statements): void
    {
        foreach (array_values($statements) as $index => $statement) {
            if (isset($this->exits[spl_object_id($statement)])) {
                $this->guard(array_slice($statements, $index + 1));

                return;
            }
        }
    }

    /** @param list<Node> $nodes */
    private function guardIf(Expr $condition, array $nodes): void
    {
        if ($this->questions->areAskedIn($condition)) {
            $this->guard($nodes);
        }
    }

    /** @param array<Node|null> $nodes */
    private function guard(array $nodes): void
    {
        $nodes = array_values(array_filter($nodes));
        if ($nodes !== []) {
            $this->found[] = new Guard($nodes[0]->getStartLine(), end($nodes)->getEndLine());
        }
    }

    /** @param array<Stmt> $statements */
    private static function leavesBlock(array $statements): bool
    {
        foreach ($statements as $statement) {
            $isJump = $statement instanceof Stmt\Return_
                || $statement instanceof Stmt\Continue_
                || $statement instanceof Stmt\Break_;
            if ($isJump || ($statement instanceof Stmt\Expression && self::neverReturns($statement->expr))) {
                return true;
            }
        }

        return false;
    }

    private static function neverReturns(Expr $expression): bool
    {
        return $expression instanceof Expr\Throw_ || $expression instanceof Expr\Exit_;
    }

    private static function isShortCircuit(BinaryOp $operation): bool
    {
        return in_array($operation->getOperatorSigil(), ['&&', '||', 'and', 'or'], true);
    }
}
