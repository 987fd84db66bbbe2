<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Syntax;

/**
 * A piece of a template that knows where it stands.
 *
 * @internal
 */
final readonly class Snippet
{
    /** @param int $offset in the template. Within a quoted string it is not exact, but the line is. */
    public function __construct(public string $text, public int $line = 1, public int $offset = 0) {}

    public function lastLine(): int
    {
        return $this->line + substr_count($this->text, "\n");
    }

    public function slice(int $offset, ?int $length = null): self
    {
        $line = $this->line + substr_count($this->text, "\n", 0, $offset);

        return new self(substr($this->text, $offset, $length), $line, $this->offset + $offset);
    }

    /** @return list<self>|null the matches and what lies between them; null if the text is too much for PCRE */
    public function split(string $pattern): ?array
    {
        $texts = preg_split($pattern, $this->text, flags: PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY);
        if ($texts === false) {
            return null;
        }
        $pieces = [];
        $line = $this->line;
        $offset = $this->offset;
        foreach ($texts as $text) {
            $pieces[] = new self($text, $line, $offset);
            $line += substr_count($text, "\n");
            $offset += strlen($text);
        }

        return $pieces;
    }

    /** @return array<self>|null the groups that took part in the first match */
    public function match(string $pattern): ?array
    {
        return preg_match($pattern, $this->text, $groups, PREG_OFFSET_CAPTURE) === 1 ? $this->locate($groups) : null;
    }

    /** @return list<array<self>> */
    public function matchAll(string $pattern): array
    {
        preg_match_all($pattern, $this->text, $matches, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);

        return array_map($this->locate(...), $matches);
    }

    /** The string without its quotes and escapes. */
    public function unquoted(): self
    {
        $text = $this->text;
        $quote = $text[0] ?? '';
        if ($quote === '"' || $quote === "'") {
            $text = str_replace("\\$quote", $quote, substr($text, 1, -1));
        }

        return new self(str_replace('\\\\', '\\', $text), $this->line, $this->offset);
    }

    /**
     * @param array<array{string, int}> $groups
     * @return array<self> the whole match as 0, and the named groups
     */
    private function locate(array $groups): array
    {
        $located = [];
        foreach ($groups as $name => [$text, $offset]) {
            if ($offset >= 0 && ($name === 0 || is_string($name))) {
                $located[$name] = $this->slice($offset, strlen($text));
            }
        }

        return $located;
    }
}
