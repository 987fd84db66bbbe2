<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * What tells a backend user from another who has the same uid in another database, as after an import.
 *
 * @internal
 */
final readonly class Person
{
    private function __construct(public int $uid, public string $username, public int $created) {}

    /** @param array<string, mixed> $row of be_users */
    public static function of(array $row): self
    {
        return new self((int) $row['uid'], (string) $row['username'], (int) $row['crdate']);
    }

    /**
     * @param int|null $created null if the token does not know it
     * @throws Refusal
     */
    public function refuseUnless(string $username, ?int $created): void
    {
        if ($username !== $this->username || ($created ?? $this->created) !== $this->created) {
            throw new Refusal("The backend user $this->uid is renamed, or is now another person. Get a new token.");
        }
    }
}
