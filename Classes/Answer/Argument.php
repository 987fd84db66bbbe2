<?php

declare(strict_types=1);

namespace DevMcp\Answer;

/**
 * One argument of a built-in tool.
 *
 * @internal
 */
final readonly class Argument
{
    /**
     * @param array<string, mixed> $schema
     */
    private function __construct(public array $schema, public bool $isRequired = false) {}

    public static function text(string $description = ''): self
    {
        return self::of(['type' => 'string'], $description);
    }

    /**
     * For prose or code, which may be longer than a name, a path or a question.
     */
    public static function longText(int $bytes, string $description = ''): self
    {
        return self::of(['type' => 'string'], $description);
    }

    /**
     * @param list<string> $choices
     */
    public static function choice(array $choices, string $description = ''): self
    {
        return self::of(['type' => 'string', 'enum' => $choices], $description);
    }

    public static function number(string $description = '', int $least = 0): self
    {
        return self::of(['type' => 'integer', 'minimum' => $least], $description);
    }

    public static function flag(string $description = ''): self
    {
        return self::of(['type' => 'boolean'], $description);
    }

    public static function texts(string $description = ''): self
    {
        return self::of(['type' => 'array', 'items' => ['type' => 'string'], 'maxItems' => 200], $description);
    }

    public static function object(string $description = ''): self
    {
        return self::of(['type' => 'object'], $description);
    }

    /**
     * Its value comes from `more`, so it needs no words.
     */
    public static function offset(): self
    {
        return self::number();
    }

    public static function full(): self
    {
        return self::flag('Allow up to 30 KB');
    }

    public static function pageId(): self
    {
        return self::number('Default: the root of the first site');
    }

    public function required(): self
    {
        return new self($this->schema, true);
    }

    /**
     * @param array<string, mixed> $schema
     */
    private static function of(array $schema, string $description): self
    {
        return new self($schema + ($description === '' ? [] : ['description' => $description]));
    }
}
