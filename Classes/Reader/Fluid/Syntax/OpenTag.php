<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

use DevMcp\Reader\Fluid\Node\Argument;
use DevMcp\Reader\Fluid\Node\Part;
use DevMcp\Reader\Fluid\Node\ViewHelperCall;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A ViewHelper's tag whose content is still being read.
 *
 * @internal
 */
#[Exclude]
final class OpenTag
{
    /** @var list<Part> */
    public array $children = [];

    /** @param array<Argument> $arguments */
    public function __construct(
        public readonly string $name,
        public readonly int $line,
        private readonly array $arguments,
    ) {}

    /** Fluid compares the classes, and makes each segment of their names begin with a capital. */
    public function isClosedBy(string $name): bool
    {
        return ucwords($name, ':.') === ucwords($this->name, ':.');
    }

    public function close(): ViewHelperCall
    {
        return new ViewHelperCall($this->name, $this->line, $this->arguments, $this->children, isInline: false);
    }
}
