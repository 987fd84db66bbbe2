<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Node;

/**
 * A comment in the syntax of any language.
 *
 * @internal
 */
final readonly class Comment
{
    /**
     * @param string $text with or without the marks that open and close it
     * @param bool $followsCode whether something other than white space stands before it on its first line
     */
    public function __construct(public string $text, public int $line, public bool $followsCode = false) {}

    public function lastLine(): int
    {
        return $this->line + substr_count(rtrim($this->text), "\n");
    }
}
