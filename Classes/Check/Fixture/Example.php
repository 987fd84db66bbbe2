<?php

declare(strict_types=1);

namespace DevMcp\Check\Fixture;

/**
 * A case of a fixture, as a reader gets to see it.
 *
 * @internal
 */
final readonly class Example implements \JsonSerializable
{
    /** @param list<Excerpt> $excerpts */
    private function __construct(public string $title, public array $excerpts) {}

    /** @param list<FixtureCase> $cases */
    public static function firstOf(array $cases, bool $isWrong): ?self
    {
        foreach ($cases as $case) {
            if ($case->isWrong === $isWrong) {
                return new self($case->title, array_map(Excerpt::of(...), $case->steps));
            }
        }

        return null;
    }

    /** @return array<string, mixed> */
    public function jsonSerialize(): array
    {
        return ['title' => $this->title, 'files' => $this->excerpts];
    }
}
