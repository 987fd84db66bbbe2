<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

use DevMcp\Reader\Extension\Constraint;

/**
 * A tagged version of a package in a Composer repository.
 *
 * @internal
 */
final readonly class Release
{
    /**
     * @param string $date such as 2026-03-01; empty if it is not known
     * @param true|string|null $abandoned true, or the package that replaces it
     */
    private function __construct(
        public string $version,
        public string $date,
        public ?string $coreConstraint,
        public ?string $phpConstraint,
        public ?string $extensionKey,
        public true|string|null $abandoned,
    ) {}

    /** Null for a branch, and for what is no release at all. */
    public static function of(mixed $metadata): ?self
    {
        $version = self::text($metadata['version'] ?? null);
        if ($version === null || str_starts_with($version, 'dev-') || str_ends_with($version, '-dev')) {
            return null;
        }
        $abandoned = $metadata['abandoned'] ?? null;

        return new self(
            version: $version,
            date: substr((string) self::text($metadata['time'] ?? null), 0, 10),
            coreConstraint: self::text($metadata['require']['typo3/cms-core'] ?? null),
            phpConstraint: self::text($metadata['require']['php'] ?? null),
            extensionKey: self::text($metadata['extra']['typo3/cms']['extension-key'] ?? null),
            abandoned: $abandoned ? self::text($abandoned) ?? true : null,
        );
    }

    public static function newestFirst(self $a, self $b): int
    {
        return version_compare(ltrim($b->version, 'v'), ltrim($a->version, 'v'));
    }

    /** Null if its constraint does not tell. */
    public function fits(string $typo3Version): ?bool
    {
        return $this->coreConstraint === null ? null : Constraint::allows($this->coreConstraint, $typo3Version);
    }

    private static function text(mixed $value): ?string
    {
        return is_string($value) ? $value : null;
    }
}
