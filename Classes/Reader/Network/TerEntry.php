<?php

declare(strict_types=1);

namespace DevMcp\Reader\Network;

/**
 * An extension's current version in the TYPO3 Extension Repository.
 *
 * @internal
 */
final readonly class TerEntry
{
    /** @param list<int> $majors those of TYPO3 that it is for */
    public function __construct(
        public ?string $composerName,
        public string $version,
        public string $state,
        public array $majors,
        public ?string $date,
    ) {}

    /** Null if it names no major. */
    public function fits(int $major): ?bool
    {
        return $this->majors === [] ? null : in_array($major, $this->majors, true);
    }
}
