<?php

declare(strict_types=1);

namespace DevMcp\Reader\Source\Node;

/**
 * Literal text in any language: a PHP string, a value in TypoScript, YAML or XML, or an argument or plain text in
 * Fluid. Rules find paths, labels and class names in these, and so never see a comment.
 *
 * @internal
 */
final readonly class Text
{
    /**
     * @param string $value without quotes and escapes
     * @param int $line where the value begins
     * @param string|null $key what it is the value of: the array key or named argument in PHP, the whole path in
     *     TypoScript and YAML, the element or attribute in XML, the argument in Fluid
     * @param bool $isContinued whether something computed is appended, so that only the beginning is known
     * @param bool $isKey whether it is itself a key, and no value
     */
    public function __construct(
        public string $value,
        public int $line,
        public ?string $key = null,
        public bool $isContinued = false,
        public bool $isKey = false,
    ) {}

    /** The line of a byte of the value. */
    public function lineAt(int $offset): int
    {
        return $this->line + substr_count($this->value, "\n", 0, $offset);
    }
}
