<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid;

/**
 * One use of a ViewHelper in a template, as a tag or inline.
 *
 * @internal
 */
final readonly class Call
{
    private const TAG = '/<(?<name>[a-zA-Z][\w.]*:[\w.]+)(?<arguments>(?:\s+[\w:@.-]+\s*=\s*(?:"(?:\\\\.|[^"\\\\])*+"|\'(?:\\\\.|[^\'\\\\])*+\'))*+)\s*\/?>/s';
    private const INLINE = '/(?<=[{>\s])(?=(?<name>[a-z]\w*:[a-z][\w.]*)(?<arguments>\((?:[^()]++|(?&arguments))*+\)))/';

    /** @param array<string, ?string> $arguments null where the value is computed */
    private function __construct(public string $name, public array $arguments, public int $line) {}

    /**
     * @param string $code without comments
     * @return list<self>
     */
    public static function allIn(string $code): array
    {
        $calls = [];
        foreach ([self::TAG => '/([\w:@.-]+)\s*=\s*(?|"((?:\\\\.|[^"\\\\])*+)"|\'((?:\\\\.|[^\'\\\\])*+)\')/s', self::INLINE => '/[(,]\s*(\w+)\s*:\s*(?|\\\\*\'([^\'\\\\]*)|"([^"]*)|(\d+)|(\{(?:[^{}]++|\{[^{}]*\})*\}))?/'] as $call => $argument) {
            preg_match_all($call, $code, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
            foreach ($matches as $match) {
                preg_match_all($argument, $match['arguments'][0], $pairs, PREG_UNMATCHED_AS_NULL);
                $literal = static fn(?string $value): ?string => $value === null || str_contains($value, '{') ? null : $value;
                $calls[] = new self($match['name'][0], array_combine(array_map(strval(...), $pairs[1]), array_map($literal, $pairs[2])), substr_count($code, "\n", 0, $match[0][1]) + 1);
            }
        }

        return $calls;
    }

    public function has(string $argument): bool
    {
        return array_key_exists($argument, $this->arguments);
    }
}
