<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * An entry under `repositories` in Composer's configuration.
 *
 * @internal
 */
final readonly class ComposerRepository
{
    /**
     * @param list<string> $only patterns of the packages that it is asked for
     * @param list<string> $exclude patterns of those that it is not asked for
     */
    public function __construct(
        public string $type,
        public string $url,
        private array $only = ['*'],
        private array $exclude = [],
    ) {}

    public function mayHold(string $package): bool
    {
        return self::anyMatches($this->only, $package) && !self::anyMatches($this->exclude, $package);
    }

    /** The other kinds can be read only by Composer itself. */
    public function servesMetadata(): bool
    {
        return $this->type === 'composer' && str_starts_with($this->url, 'http');
    }

    public function indexUrl(): string
    {
        return str_ends_with($this->url, '.json') ? $this->url : rtrim($this->url, '/') . '/packages.json';
    }

    /** @param list<string> $patterns */
    private static function anyMatches(array $patterns, string $package): bool
    {
        foreach ($patterns as $pattern) {
            if (fnmatch($pattern, $package)) {
                return true;
            }
        }

        return false;
    }
}
