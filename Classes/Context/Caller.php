<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * Who asks in the running call.
 *
 * @internal
 */
final class Caller
{
    private static ?self $current = null;

    /** @param array<string, mixed>|null $user a row of be_users; null has the rights of whoever started the server */
    private function __construct(public readonly ?array $user) {}

    /** @param array<string, mixed>|null $user */
    public static function begin(?array $user): self
    {
        return self::$current = new self($user);
    }

    public static function end(): void
    {
        self::$current = null;
    }

    public static function current(): self
    {
        return self::$current ?? throw new \LogicException('No call is running.');
    }

    public function isEditor(): bool
    {
        return $this->user !== null && !$this->user['admin'];
    }
}
