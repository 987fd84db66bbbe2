<?php

declare(strict_types=1);

namespace DevMcp\Reader\Flow\Php;

use DevMcp\Context\Location;
use DevMcp\Reader\Flow\Shape\Nothing;
use DevMcp\Reader\Flow\Shape\Shape;
use PhpParser\Node;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * One call of a method while it is being read.
 *
 * @internal
 */
#[Exclude]
final class Activation
{
    /** @var array<string, Shape> */
    public array $locals = [];

    public Shape $result;

    /** How many branches and loops enclose the statement that is being read. */
    public int $depth = 0;

    public function __construct(public readonly Execution $execution, public readonly Method $method)
    {
        $this->result = new Nothing();
    }

    public function at(Node $node): Location
    {
        return $this->method->owner->file->atLine($node->getStartLine());
    }

    /** Code that is not read may assign anything to a view that it gets hold of. */
    public function loseSightOf(Shape $value, Node $node): void
    {
        if ($value instanceof View) {
            $value->variables->open("{$this->at($node)} hands the view to other code");
            $value->isRedirected = true;
        }
    }
}
