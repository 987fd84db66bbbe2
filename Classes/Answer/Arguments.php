<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * The arguments of one call. An empty string counts as not given, since models fill in blanks that way.
 *
 * @internal
 */
final readonly class Arguments
{
    /**
     * @param array<string, mixed> $values
     */
    public function __construct(public array $values) {}

    public function text(string $name): ?string
    {
        $text = trim((string) ($this->values[$name] ?? ''));
        return $text === '' ? null : $text;
    }

    /** @return list<string> */
    public function texts(string $name): array
    {
        $texts = array_map(trim(...), $this->values[$name] ?? []);

        return array_values(array_unique(array_diff($texts, [''])));
    }

    public function number(string $name): ?int
    {
        $number = $this->values[$name] ?? null;
        return $number === null ? null : (int) max(-2 ** 53, min($number, 2 ** 53));
    }

    public function flag(string $name): bool
    {
        return (bool) ($this->values[$name] ?? false);
    }

    /**
     * Whether any of the texts holds the argument, in any letter case. True if it was not given.
     */
    public function occursIn(string $name, ?string ...$texts): bool
    {
        $needle = $this->text($name);
        return $needle === null || stripos(implode("\n", $texts), $needle) !== false;
    }
}
