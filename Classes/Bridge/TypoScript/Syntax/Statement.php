<?php

declare(strict_types=1);

namespace DevMcp\Bridge\TypoScript\Syntax;

/**
 * One statement or comment of TypoScript or TSconfig, or a line that is neither.
 *
 * @internal
 */
final readonly class Statement
{
    /**
     * @param string $text its first line, without the white space around it
     * @param int $indent how many spaces and tabs stand before it
     * @param string $name the path as it is written here
     * @param string $path the whole path, through the blocks that are open
     * @param int $depth how many keys the whole path has
     * @param string $value the value, a modifier's argument, the source of a copy or reference, a condition's
     *     expression, or the target of an import
     * @param int $valueLine where the value begins
     * @param string $comment for a statement: whatever follows it on its line, which core ignores
     */
    public function __construct(
        public StatementKind $kind,
        public int $line,
        public int $lastLine,
        public string $text,
        public int $indent,
        public string $name = '',
        public string $path = '',
        public int $depth = 0,
        public string $value = '',
        public int $valueLine = 0,
        public string $comment = '',
    ) {}
}
