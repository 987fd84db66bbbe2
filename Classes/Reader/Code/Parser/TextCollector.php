<?php

declare(strict_types=1);

namespace DevMcp\Reader\Code\Parser;

use DevMcp\Reader\Source\Node\Text;
use DevMcp\Reader\Source\Node\Unbreakable;
use PhpParser\Node;
use PhpParser\Node\Expr;
use PhpParser\Node\Expr\BinaryOp\Concat;
use PhpParser\Node\InterpolatedStringPart;
use PhpParser\Node\Scalar\InterpolatedString;
use PhpParser\Node\Scalar\String_;
use PhpParser\NodeVisitorAbstract;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * Makes one Text of each run of literals in a string. A run that follows something computed has no key, because it
 * is only a part of that key's value.
 *
 * @internal
 */
#[Exclude]
final class TextCollector extends NodeVisitorAbstract
{
    /** @var list<Text|Unbreakable> */
    public array $found = [];

    /** @var array<int, string|null> what a node is the value of, by its object id */
    private array $keyOf = [];

    /** @var array<int, true> the object ids of the nodes that are keys */
    private array $keys = [];

    /** @var array<int, true> the object ids of the nodes that were read as part of a longer string */
    private array $taken = [];

    public function enterNode(Node $node): null
    {
        $this->noteKeys($node);
        $isString = $node instanceof String_ || $node instanceof InterpolatedString;
        if (($isString || $node instanceof Node\Stmt\InlineHTML) && $node->getEndLine() > $node->getStartLine()) {
            $this->found[] = new Unbreakable($node->getStartLine(), $node->getEndLine());
        }
        if (($isString || $node instanceof Concat) && !isset($this->taken[spl_object_id($node)])) {
            $this->collect($node);
        }

        return null;
    }

    private function noteKeys(Node $node): void
    {
        if ($node instanceof Node\ArrayItem && $node->key !== null) {
            $this->keys[spl_object_id($node->key)] = true;
            $this->keyOf[spl_object_id($node->value)] = Literal::textOf($node->key);
        } elseif ($node instanceof Node\Arg && $node->name !== null) {
            $this->keyOf[spl_object_id($node->value)] = $node->name->name;
        } elseif ($node instanceof Expr\ArrayDimFetch && $node->dim !== null) {
            $this->keys[spl_object_id($node->dim)] = true;
        } elseif ($node instanceof Expr\Assign || $node instanceof Expr\AssignOp\Coalesce) {
            if ($node->var instanceof Expr\ArrayDimFetch) {
                $this->keyOf[spl_object_id($node->expr)] = Literal::textOf($node->var->dim);
            }
        }
    }

    private function collect(Node $string): void
    {
        $key = $this->keyOf[spl_object_id($string)] ?? null;
        $isKey = isset($this->keys[spl_object_id($string)]);
        $value = '';
        $line = null;
        foreach ($this->partsOf($string) as $part) {
            if ($part instanceof String_ || $part instanceof InterpolatedStringPart) {
                $line ??= self::firstLineOf($part);
                $value .= $part->value;
                continue;
            }
            if ($line !== null) {
                $this->add(new Text($value, $line, $key, isContinued: true, isKey: $isKey), $string);
            }
            $key = null;
            $value = '';
            $line = null;
        }
        if ($line !== null) {
            $this->add(new Text($value, $line, $key, isKey: $isKey), $string);
        }
    }

    /** @return iterable<Node> */
    private function partsOf(Node $string): iterable
    {
        $pending = [$string];
        while ($pending !== []) {
            $node = array_pop($pending);
            $this->taken[spl_object_id($node)] = true;
            if ($node instanceof Concat) {
                array_push($pending, $node->right, $node->left);
            } elseif ($node instanceof InterpolatedString) {
                array_push($pending, ...array_reverse($node->parts));
            } else {
                yield $node;
            }
        }
    }

    /** A line break written as `\n` is none in the file, so such a value is cut there to keep every line right. */
    private function add(Text $text, Node $string): void
    {
        if ($text->lineAt(strlen($text->value)) <= $string->getEndLine()) {
            $this->found[] = $text;

            return;
        }
        $pieces = explode("\n", $text->value);
        foreach ($pieces as $index => $piece) {
            $isContinued = $text->isContinued && $index === array_key_last($pieces);
            if ($piece !== '') {
                $this->found[] = new Text($piece, $text->line, null, $isContinued, $text->isKey);
            }
        }
    }

    private static function firstLineOf(Node $literal): int
    {
        $isHeredoc = in_array($literal->getAttribute('kind'), [String_::KIND_HEREDOC, String_::KIND_NOWDOC], true);

        return $literal->getStartLine() + ($isHeredoc ? 1 : 0);
    }
}
