<?php

declare(strict_types=1);

namespace DevMcp\Answer;

use DevMcp\Runtime\Native\Core;

/**
 * What was asked for does not exist. This becomes an answer, not an error.
 *
 * @internal
 */
final class Miss extends \RuntimeException
{
    /** @var list<string> */
    public readonly array $nearest;

    /** @var array<string, mixed> */
    public array $fields = [];

    /**
     * @param array<int|string> $names what there is
     */
    public function __construct(string $message, string $wanted = '', array $names = [])
    {
        parent::__construct(Core::shorten($message, 1000));
        $names = array_values(array_map(strval(...), $names));
        // Few names are worth listing even when none is close.
        $this->nearest = Nearest::all($wanted, $names) ?: (count($names) <= 12 ? $names : []);
    }

    /**
     * @param array<string, mixed> $fields what the answer can still tell
     */
    public function with(array $fields): self
    {
        $this->fields = $fields;
        return $this;
    }

    /** @param list<string> $sentences why it is missing */
    public function because(array $sentences): self
    {
        $this->message = implode(' ', [$this->message, ...$sentences]);

        return $this;
    }

    /**
     * The key of $items that $name means: itself, or the only one that differs in letter case.
     *
     * @param array<mixed> $items
     * @param string $what such as "table in the TCA"
     */
    public static function unlessKey(string $name, array $items, string $what): string
    {
        if (array_key_exists($name, $items)) {
            return $name;
        }
        $keys = array_keys($items);
        $alike = array_filter($keys, static fn(int|string $key): bool => strcasecmp((string) $key, $name) === 0);
        if (count($alike) !== 1) {
            throw new self("There is no $what named \"$name\".", $name, $keys);
        }

        return (string) reset($alike);
    }
}
