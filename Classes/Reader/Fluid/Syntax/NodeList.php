<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Reader\Fluid\Node\Argument;
use DevMcp\Reader\Fluid\Node\ArrayLiteral;
use DevMcp\Reader\Fluid\Node\Expression;
use DevMcp\Reader\Fluid\Node\Literal;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\Setting;
use DevMcp\Reader\Fluid\Node\Variable;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use DevMcp\Reader\Source\Node\Text;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Lists the nodes of a tree in the order of the text, with a Text beside each literal that is no comment.
 *
 * @internal
 */
#[Exclude]
final class NodeList
{
    /** @var list<Part|Text> */
    private array $nodes = [];

    /**
     * @param list<Part> $tree
     * @return list<Part|Text>
     */
    public static function of(array $tree): array
    {
        $list = new self();
        $list->addAll($tree);

        return $list->nodes;
    }

    /**
     * @param list<Part> $parts
     * @param string|null $key the argument whose value they are. Only the text that begins the value bears it.
     */
    private function addAll(array $parts, ?string $key = null): void
    {
        foreach ($parts as $position => $part) {
            if ($part instanceof Literal) {
                $this->addLiteral($part, $position === 0 ? $key : null, $parts[$position + 1] ?? null);
            } elseif ($part instanceof ViewHelperCall) {
                $this->addCall($part);
            } elseif ($part instanceof ArrayLiteral) {
                $this->nodes[] = $part;
                $this->addArguments($part->entries);
            } elseif ($part instanceof Variable) {
                array_push($this->nodes, $part, ...$part->variablesInPath());
            } elseif ($part instanceof Expression) {
                array_push($this->nodes, $part, ...$part->operands());
            }
        }
    }

    private function addLiteral(Literal $literal, ?string $key, ?Part $next): void
    {
        $this->nodes[] = $literal;
        $isBlank = $key === null && trim($literal->value) === '';
        if ($literal->setting !== Setting::HtmlComment && !$isBlank) {
            $isContinued = $next !== null && !$next instanceof Literal;
            $this->nodes[] = new Text($literal->value, $literal->line, $key, $isContinued);
        }
    }

    private function addCall(ViewHelperCall $call): void
    {
        if ($call->isInline) {
            $this->addAll($call->children);
        }
        $this->nodes[] = $call;
        $this->addArguments($call->arguments);
        if (!$call->isInline) {
            $this->addAll($call->children);
        }
    }

    /** @param array<Argument> $arguments */
    private function addArguments(array $arguments): void
    {
        foreach ($arguments as $argument) {
            $this->addAll($argument->value, $argument->name);
        }
    }
}
