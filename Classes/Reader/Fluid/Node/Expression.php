<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * A cast, arithmetic or a ternary, such as `{count + 1}`.
 *
 * @internal
 */
final readonly class Expression implements Part
{
    /** Strings, the type of a cast and the words of boolean logic are passed over. */
    private const OPERAND = '/(?:"[^"]*"|\'[^\']*\'|\bas\s+\w+|\b(?:true|false|null|and|or)\b(?![\w.]))(*SKIP)(*FAIL)'
        . '|(?<![\w.])[a-z_][\w.]*/i';

    /** @param string $code with its braces */
    public function __construct(public string $code, public int $line) {}

    /** @return list<Variable> */
    public function operands(): array
    {
        preg_match_all(self::OPERAND, $this->code, $matches, PREG_OFFSET_CAPTURE);
        $operands = [];
        foreach ($matches[0] as [$path, $offset]) {
            $operands[] = new Variable($path, $this->line + substr_count($this->code, "\n", 0, $offset));
        }

        return $operands;
    }
}
