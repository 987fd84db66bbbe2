<?php

declare(strict_types=1);

namespace DevMcp\Reader\Option;

/**
 * What may stand at one position of a configuration.
 *
 * @internal
 */
final readonly class Options
{
    /**
     * @param string $position in words that can begin a sentence, such as `IMAGE` or `A field of the type input`
     * @param array<string, Option> $byName
     * @param bool $isOpen whether names of the user's choice may stand there too
     */
    public function __construct(public string $position, public array $byName, public bool $isOpen = false) {}

    /** @param iterable<Option> $options of two with one name, the first counts */
    public static function of(string $position, iterable $options, bool $isOpen = false): self
    {
        $byName = [];
        foreach ($options as $option) {
            $byName[$option->name] ??= $option;
        }

        return new self($position, $byName, $isOpen);
    }

    public function has(string $name): bool
    {
        return isset($this->byName[$name]);
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_map(strval(...), array_keys($this->byName));
    }
}
