<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option\TypoScript;

use DevMcp\Reader\Option\TypoScript\Flow\Amendments;
use DevMcp\Reader\Option\TypoScript\Flow\Facts;
use Symfony\Component\DependencyInjection\Attribute\Exclude;

/**
 * A place in TypoScript or TSconfig, with the keys that are read there.
 *
 * @internal
 */
#[Exclude]
final readonly class Position
{
    /**
     * @param string $label such as `IMAGE` or `typolink`
     * @param array<string, true> $nodes those of the graph that the array at this place is handed to
     * @param array<int|string, array{string, int}> $reads by key as it is read, so with a dot for its properties
     * @param string|null $type the content object or the data processor whose properties these are
     */
    public function __construct(
        public string $label,
        public array $nodes,
        public array $reads,
        public Knowledge $knowledge,
        public ?string $type = null,
    ) {}

    /** A place of which nothing is known. */
    public static function unknown(string $label): self
    {
        return new self($label, [], [], Knowledge::Open);
    }

    /** Whether the code asks for just this key. */
    public function names(string $key): bool
    {
        return isset($this->reads[$key]) || isset($this->reads["$key."]);
    }

    public function takesAsNumber(string $key): bool
    {
        return isset($this->reads[Facts::NUMBER]) && preg_match('/^-?\d/', $key) === 1;
    }

    public function hasFreeNames(): bool
    {
        return isset($this->reads[Facts::ANY]);
    }

    public function isStdWrap(): bool
    {
        return isset($this->nodes[Amendments::STD_WRAP]);
    }

    /** @return list<string> */
    public function keys(): array
    {
        $keys = [];
        foreach (array_keys($this->reads) as $key) {
            $keys[] = rtrim((string) $key, '.');
        }
        return array_values(array_diff(array_unique($keys), [Facts::ANY, Facts::NUMBER, '']));
    }
}
